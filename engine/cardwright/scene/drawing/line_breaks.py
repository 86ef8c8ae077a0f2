"""Where text may be cut: between the characters that a reader sees, and at the ends of lines."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import cast

Split = Callable[[str], list[str]]
_BEYOND_LATIN = re.compile("[^\0-\u02ff\u2010-\u2027\u2190-\u2193\u2212]")
_MARKS = {False: "\N{LEFT-TO-RIGHT MARK}", True: "\N{RIGHT-TO-LEFT MARK}"}
# Line-breaking classes, from Unicode's annex 14.
_UNSPACED = r"[\p{lb=ID}\p{lb=CJ}\p{lb=EB}\p{lb=RI}\u3000-\u303f\u30fb\u30fc\uff01-\uff65]"
_NEVER_FIRST = r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IS}\p{lb=NS}\p{lb=CJ}\p{lb=IN}\p{lb=BA}\p{lb=HY}\p{lb=PO}\p{Pf}]"
_NEVER_LAST = r"[\p{lb=OP}\p{lb=PR}\p{Pi}]"
_GLUE = r"[\p{lb=GL}\p{lb=WJ}\"']"
# Thai and Lao words can't be found without a dictionary, but these vowels always begin or end a syllable.
_OPENS, _CLOSES = r"[\u0e40-\u0e44\u0ec0-\u0ec4]", r"[\u0e30\u0e33\u0e46\u0eb0\u0eb3\u0ec6]"
_TRAILS = rf"(?:{_CLOSES}|[\u0e32\u0eb2])"
_CLUSTER = r"\X"
_UNBROKEN = rf"(?:{_NEVER_LAST}|{_OPENS}|{_GLUE})*\X(?:(?={_NEVER_FIRST}|{_TRAILS}|{_GLUE})\X)*"
_BREAK = (
    rf"(?:(?<={_UNSPACED}\p{{M}}*|{_CLOSES}|[\u200b\u0f0b])|(?={_UNSPACED}|{_OPENS}))"
    rf"(?<!{_NEVER_LAST}|{_OPENS}|{_GLUE})(?!{_NEVER_FIRST}|{_TRAILS}|{_GLUE})"
)
_PIECE = rf"\X+?(?:{_BREAK}|\Z)"


def is_latin(text: str) -> bool:
    """Whether the text runs left to right with nothing that combines, so that it needs no Unicode tables."""
    return text.isascii() or not _BEYOND_LATIN.search(text)


def clusters(text: str) -> list[str]:
    """What a reader takes for characters: a letter with its accents is one, as is a flag."""
    return list(text) if is_latin(text) else splitter(_CLUSTER)(text)


def shortened(text: str, most: int) -> str:
    """At most this many code points, without half a character at the end."""
    return text if len(text) <= most else "".join(clusters(text[: max(most, 0) + 1])[:-1])


def typable(text: str) -> str:
    """Without controls and line ends. Joiners and unusual spaces stay, since many scripts need them."""
    return "".join(part for part in text if unicodedata.category(part) not in ("Cc", "Cs", "Zl", "Zp"))


def is_right_to_left(text: str) -> bool:
    """As its first letter is."""
    if is_latin(text):
        return False
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


def wrap(paragraph: str, fits: Callable[[str], bool]) -> list[str]:
    """Lines that read in the paragraph's direction, whatever each begins with."""
    backwards = is_right_to_left(paragraph)
    lines = (paragraph[start:end] for start, end in line_spans(paragraph, lambda a, b: fits(paragraph[a:b])))
    return [line if is_right_to_left(line) == backwards else _MARKS[backwards] + line for line in lines]


def line_spans(paragraph: str, fits: Callable[[int, int], bool]) -> list[tuple[int, int]]:
    """Where each line starts and ends. `fits` is asked about such a pair."""
    lines: list[tuple[int, int]] = []

    def place(start: int, end: int, finer: tuple[str, ...]) -> None:
        if lines and fits(lines[-1][0], end):
            lines[-1] = lines[-1][0], end
        elif not finer or end - start < 2 or fits(start, end):
            lines.append((start, end))
        else:  # a long path, say
            for number, part in enumerate(_parts(finer[0], paragraph[start:end], start)):
                if number == 0 and fits(*part):
                    lines.append(part)
                else:
                    place(*part, finer[1:])

    start = 0
    for word in paragraph.split(" "):
        for piece in [(start, start + len(word))] if is_latin(word) else _parts(_PIECE, word, start):
            place(*piece, (_UNBROKEN, _CLUSTER))
        start += len(word) + 1
    return lines


def _parts(pattern: str, text: str, start: int) -> Iterator[tuple[int, int]]:
    for part in splitter(pattern)(text):
        yield start, (start := start + len(part))


@cache
def _by_regex(pattern: str) -> Split:
    import regex  # slow to import, and most text is Latin

    return cast(Split, regex.compile(pattern).findall)


splitter: Callable[[str], Split] = _by_regex


def split_by(characters: Split, words: Split) -> None:
    """Use a system's own ways, where there is no `regex`."""
    global splitter
    splitter = {_CLUSTER: characters, _UNBROKEN: characters, _PIECE: words}.__getitem__
