import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone.helpers.typed import tidy


@pytest.mark.parametrize(
    ("typed", "shown", "plain"),
    [
        (" Mia\t\n Lund\u00a0", "Mia Lund", "Mia Lund"),
        ("\ufeffTo\u200bm\u202e\0\u3164", "Tom", "Tom"),
        ("王\u3000小明（２）", "王 小明（２）", "王 小明(2)"),
        ("علی\u200cرضا", "علی\u200cرضا", "علیرضا"),
        ("A♥\ufe0f", "A♥\ufe0f", "A♥"),
    ],
    ids=["spaces", "hidden", "full-width", "Persian", "emoji"],
)
def test_text_is_tidied_to_be_shown_or_to_be_compared(typed, shown, plain):
    assert (tidy(typed), tidy(typed, plain=True)) == (shown, plain)


@given(st.text(st.characters()))
def test_tidy_text_is_one_line_that_a_file_can_hold(typed):
    text = tidy(typed)
    assert tidy(text) == text == text.encode().decode() and len(text.splitlines()) <= 1 and "\0" not in text
