"""The printed worksheets are one page each, and say what their source says today."""

import html
import re
import runpy
import unicodedata
from collections import Counter

import pytest
from places import ROOT

SOURCE = runpy.run_path(str(ROOT / "notebooks" / "source" / "worksheet.py"))


def numbers(text):
    return Counter(re.findall(r"[+−]?[\d.,]+%", unicodedata.normalize("NFKC", text)))


@pytest.mark.slow
@pytest.mark.parametrize("language", SOURCE["FOLDERS"])
@pytest.mark.parametrize("answers", SOURCE["FILES"])
def test_a_worksheet_is_one_fresh_page(language, answers):
    from pypdf import PdfReader

    [page] = PdfReader(SOURCE["FOLDERS"][language] / SOURCE["FILES"][answers]).pages
    text = html.unescape(re.sub("<[^>]+>", " ", "".join(SOURCE["page"](language, answers))))
    assert numbers(page.extract_text()) == numbers(text), "run: python notebooks/source/worksheet.py"
    assert ("50.3%" in text) == answers
