"""The printed sheets are one page each, and say what their source says today."""

import html
import re
import unicodedata
from collections import Counter

import pytest
import worksheet

AN_ANSWER = {"worksheet": "50.3%", "tally_sheet": "10.9"}


def numbers(text):
    return Counter(re.findall(r"[+−]?[\d.,]+%|\d+\.\d+", unicodedata.normalize("NFKC", text)))


@pytest.mark.slow
@pytest.mark.parametrize("sheet", worksheet.SHEETS)
@pytest.mark.parametrize("pen", worksheet.PENS, ids=str)
def test_a_sheet_is_one_fresh_page(sheet, pen):
    from pypdf import PdfReader

    [page] = PdfReader(worksheet.path_of(sheet, pen)).pages
    text = html.unescape(re.sub("<[^>]+>", " ", "".join(worksheet.SHEETS[sheet](pen))))
    assert numbers(page.extract_text()) == numbers(text), "run: python notebooks/source/worksheet.py"
    assert (AN_ANSWER[sheet] in text) == pen.answers
