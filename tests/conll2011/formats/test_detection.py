import pytest

from conll2011.formats import detect_format


@pytest.mark.parametrize(
    "text",
    [
        "Story of O\n\nThe rich pay.\n",
        "Story of O\n",
        "BLOOD IN O\nThe rich pay for it.\n",
        "Take vitamin B-12\n",
        "Blood type O\nLetter number O\n",
        "# begin documentation\nThe rich pay.\n",
    ],
)
def test_prose_is_in_no_format(text):
    assert detect_format(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Hello UH O\n",
        "The\tDT\tB-NP\nNew York\tNNP\tI-NP\n",
        "the det B-NP\nrich adj I-NP\n",
        "The DT B-NP\nrich JJ\npay VBP B-VP\n",
    ],
)
def test_chunk_rows_are_detected_with_any_tags_and_a_damaged_row(text):
    assert detect_format(text) == "chunks"
