import subprocess
import sys

import pytest

_RUN_COMMAND = """import runpy, sys
sys.argv = sys.argv[1:]
try:
    runpy.run_module(sys.argv[0], run_name="__main__")
finally:
    print("onnxruntime:", "onnxruntime" in sys.modules)
    print("imported:", sorted({"torch", "transformers", "corenlp.jvm"} & sys.modules.keys()))
"""


@pytest.mark.parametrize(
    "arguments",
    [
        ["j2n", "tag"],
        ["j2n", "explain"],
        ["j2n", "choose", "tall|high", "She was a ___ woman."],
        ["harness.score", "key.conll", "key.conll"],
        ["conll2011", "convert", "key.conll", "--out", "key.jsonl"],
    ],
)
def test_small_inputs_need_neither_torch_nor_java(tmp_path, arguments):
    (tmp_path / "key.conll").write_text(
        "#begin document (d); part 000\nd 0 0 Ann (1)\nd 0 1 left -\n#end document\n"
    )
    process = subprocess.run(
        [sys.executable, "-c", _RUN_COMMAND, *arguments],
        input="Of the three old towers, the tallest is new.",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert process.stdout.endswith("imported: []\n")
    if arguments[0] == "j2n":
        assert "tall" in process.stdout
        assert "onnxruntime: True" in process.stdout
