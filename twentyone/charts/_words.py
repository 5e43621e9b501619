"""Fitting words into the room that a chart has for them. Lengths are in points, 72 to the inch."""

import re
import unicodedata

from twentyone.charts._fonts import drawable

# A line may break after a space or a Chinese character, but not before Chinese punctuation.
_WORD = re.compile(r"(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+)[，。、；：？）]*\s*")


def width(text: str, size: float) -> float:
    """About how wide the longest line of a text is drawn."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "%mwMW½…":
            return 1.0
        return 0.36 if letter in " .,:;'()fijlrtI" else 0.84 if letter in "=+−<>≈" else 0.65

    return size * max(sum(map(ems, line)) for line in text.split("\n"))


def wrap(text: object, room: float, size: float, most_lines: int = 4) -> str:
    """Text in lines that fit the room. If there are too many, the middle goes, since labels often differ at the end."""
    lines = []
    for paragraph in str(text)[:1000].splitlines() or [""]:
        lines.append("")
        for word in _WORD.findall(paragraph.replace("\t", " ")):
            for piece in [word] if width(word.rstrip(), size) <= room else word:
                if lines[-1] and width(lines[-1] + piece.rstrip(), size) > room:
                    lines.append("")
                lines[-1] += piece
    lines = [line.rstrip() for line in lines]
    if len(lines) > most_lines:
        last, end = " ".join(str(text)[:100].split()), lines[-1][-3:]
        while last and width(f"{last}…{end}", size) > room:
            last = last[:-1]
        lines[most_lines - 1 :] = [f"{last}…{end}" if most_lines == 1 else f"…{lines[-1]}"]
    return drawable("\n".join(lines))
