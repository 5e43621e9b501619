"""Text as people type and paste it."""

import re
import unicodedata

_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"  # letters and signs to Unicode, though they show nothing
# These shape the letters beside them. Persian, Hindi, Mongolian and emoji are spelled with them.
_SHAPERS = "\u200c\u200d\u180e" + "".join(map(chr, range(0xFE00, 0xFE10)))


def tidy(text: str, *, plain: bool = False) -> str:
    """Text on one line, with single spaces, and without the characters that hide text or turn it round.

    `plain` is for text that is compared or parsed, and not shown. It also loses whatever only shapes a letter, and
    a Chinese keyboard's full-width forms become the usual ones.
    """

    def if_seen(found: re.Match[str]) -> str:
        sign = found[0]
        if sign in _SHAPERS:
            return "" if plain else sign
        hidden = sign in _BLANKS or unicodedata.category(sign) in ("Cc", "Cf", "Cs")
        return "" if hidden and not sign.isspace() else sign

    seen = re.sub("[^ -~]", if_seen, unicodedata.normalize("NFKC", text) if plain else text)
    return " ".join(seen.split())
