import json
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from conll2011.errors import UserError
from conll2011.metrics import METRICS
from harness.analysis.outcomes import compute_outcomes
from harness.report.formats import FORMATS, print_report
from harness.report.html.plot import compute_ticks, render_plot
from harness.report.wording import format_headline
from harness.scoring.options import ScoringOptions

MARKUP = r"[b]*a*_b_|`c`<i>&amp;~~d~~#$%^{}\relax--[e](f)"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_table_describes_each_arm(comparison, capsys):
    print_report(comparison, "table")
    out = capsys.readouterr().out
    assert ["mine+nns", "2", "2", "2", "1", "1"] in [line.split() for line in out.splitlines()]
    assert "mine+nns: too few changed documents to test" in out
    assert "wins/ties/losses 1/1/1" in out
    assert out.splitlines()[-3:] == [
        "Note: These three documents are made up.",
        "Skipped huge: CoreNLP ran out of memory",
        "Signature: corpus:0123|seed:7",
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_emits_control_characters(make_text_comparison, format):
    out = make_text_comparison("\x1b[2Jred\x9b").render(format)
    assert "2Jred" in out
    assert not {"\x1b", "\x9b"} & set(out)


def test_an_unknown_format_is_an_error(comparison):
    with pytest.raises(UserError, match="choose from table, csv"):
        comparison.render("pdf")


def test_json_has_the_scores_outcomes_and_signature(comparison):
    result = json.loads(comparison.render("json"))
    assert [row["f1"] for row in result["scores"]] == list(comparison.scores.f1)
    nns = result["outcomes"][1]
    assert (nns["arm"], nns["links_broken"], nns["test"]["wins"]) == ("mine+nns", 1, 1)
    assert (result["signature"], result["skipped"]) == (comparison.signature, comparison.skipped)


def test_the_headline_gives_each_kind_of_verdict(make_comparison):
    assert format_headline(make_comparison(a=(20, 0), b=(0, 20), c=(4, 4), d=(1, 1), e=(0, 0))) == (
        "On CoNLL F1, a (+33.333) is significantly better than the baseline; "
        "b (−66.667) is significantly worse than the baseline; "
        "c (0.000) shows no significant difference from the baseline; "
        "d (0.000) and e (0.000) have too few changed documents to test."
    )
    assert format_headline(make_comparison(a=(5, 0))).startswith(
        "a moves CoNLL F1 by +10.256: too few changed documents to test; the effect is within ±"
    )
    assert "4 arms have too few" in format_headline(make_comparison(**dict.fromkeys("abcd", (0, 0))))


def test_the_headline_claims_no_null_result_where_significance_was_out_of_reach(make_comparison):
    assert "a (+12.121) has too few changed documents to pass the correction" in format_headline(
        make_comparison(a=(6, 0), b=(1, 0))
    )


def test_significance_is_marked_after_holms_correction(make_comparison):
    assert r"+12.121\*" in make_comparison(a=(6, 0)).render("markdown")
    assert "+12.121 " in make_comparison(a=(6, 0), b=(1, 0)).render("markdown")


@pytest.mark.parametrize("text", [MARKUP, "- item", "a\nb"])
def test_markdown_shows_text_as_it_is(make_text_comparison, text):
    page = Page(
        MarkdownIt().enable(["table", "strikethrough"]).render(make_text_comparison(text).render("markdown"))
    )
    assert page.tags == {"table", "thead", "tbody", "tr", "th", "td", "p"}
    expected = text.replace("\n", r"\n")
    assert {expected, f"{expected}2", "100.000", f"Note: {expected}"} <= set(page.texts)


def test_latex_has_the_scores_and_the_method(comparison):
    out = comparison.render("latex")
    assert r"mine+agree & 100.000 & 100.000 & 100.000 & 100.000 & +25.000 &" in out
    caption = out[out.index(r"\caption{") :]
    assert "paired randomisation test" in caption
    assert "Holm's correction for 2 comparisons" in caption


def test_latex_escapes_names(comparison):
    named = replace(comparison, arms=(replace(comparison.baseline, name=r"[a_b] 5% \x"),))
    assert r"{[}a\_b{]} 5\% \textbackslash{}x & 66.667" in named.render("latex")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_and_fits_the_page(make_text_comparison, comparison, tmp_path):
    def compile_latex(run):
        start = r"\documentclass{article}\usepackage{booktabs,graphicx}\textwidth=16cm\begin{document}"
        (tmp_path / "t.tex").write_text(f"{start}\n{run.render('latex')}\\end{{document}}", encoding="utf-8")
        return subprocess.check_output(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, text=True)

    assert "Output written" in compile_latex(make_text_comparison(MARKUP))
    assert "Overfull" not in compile_latex(comparison) + compile_latex(
        replace(comparison, options=ScoringOptions(METRICS))
    )


def test_the_notebook_form_escapes_names_and_contains_no_passages(make_text_comparison, comparison):
    page = Page(make_text_comparison("<script>x</script>")._repr_html_())
    assert {"table", "svg"} <= page.tags
    assert "script" not in page.tags
    assert "<script>x</script>2" in page.texts
    assert "poor" not in comparison._repr_html_() + repr(comparison)


def test_the_plot_puts_each_delta_on_its_axis(make_comparison):
    results = compute_outcomes(make_comparison(**{"a<&\x01>": (20, 0), "b": (0, 3)}))
    svg = ElementTree.fromstring(render_plot(results))
    labels = {text.text: float(text.get("x")) for text in svg.findall("{*}text")}
    dots = svg.findall(".//{*}circle")
    scale = (labels["+20"] - labels["0"]) / 20
    assert [(float(dot.get("cx")) - labels["0"]) / scale for dot in dots] == pytest.approx(
        [outcome.test.delta for outcome in results], abs=0.1
    )
    assert [dot.get("fill") == "#fff" for dot in dots] == [False, True]


@given(st.lists(st.floats(-100, 100), max_size=4))
def test_the_axis_covers_zero_and_every_value(values):
    axis = compute_ticks(values)
    assert 0 in axis
    assert 3 <= len(axis) <= 9
    assert all(axis[0] - 1e-9 <= value <= axis[-1] + 1e-9 for value in values)


@pytest.mark.parametrize("format", ["table", "markdown", "latex"])
def test_a_note_that_quotes_the_corpus_is_followed_by_a_licence_notice(comparison, format):
    quoting = replace(comparison, notes=("repeated: housing, tokens 1-2: 'The poor'",))
    plain = replace(comparison, notes=("The key's chains differ from the response's.",))
    assert ["licence" in run.render(format) for run in (quoting, plain)] == [True, False]


def test_an_untestable_arm_has_no_p_value_in_a_paper_table(make_comparison):
    assert "n/a‡" in make_comparison(a=(5, 0)).render("markdown")
    assert "n/a" not in make_comparison(a=(6, 0)).render("markdown")
