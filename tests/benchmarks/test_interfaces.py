from benchmarks.interfaces import main


def test_a_command_is_measured_on_both_sizes(data, capsys):
    main([str(data / "gum"), "--split", "dev", "--documents", "1", "--only", "conll2011 convert"])
    header, _, row = capsys.readouterr().out.splitlines()[:3]
    small, large = (int(cell.split()[0].replace(",", "")) for cell in header.split("|")[2:4])
    assert 7 < large / small < 13
    assert row.startswith("| `conll2011 convert key.conll")
