"""Text in SVG. resvg sets a line well only in one font, script and direction, so others are cut into such runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from cardwright.desktop.pictures.svg_styles import XML_SPACE, TextStyle, quoted, text_styles
from cardwright.desktop.pictures.svg_values import kind, length
from cardwright.desktop.text import fonts, shaping
from cardwright.desktop.text.shaping import Run
from cardwright.scene.drawing import line_breaks

_PLACES = ("x", "y", "dx", "dy")
_FLOWED = ("flowPara", "flowDiv", "flowSpan", "flowLine")
_INLINE = ("tspan", "textPath", "a", *_FLOWED)
_ANCHORS = {"middle": 0.5, "center": 0.5, "end": 1, "right": 1}
# In ems. resvg would go by each run's own font, and so shift them apart.
_BASELINES = {"middle": 0.26, "central": 0.35, "hanging": 0.72, "text-before-edge": 0.9, "text-after-edge": -0.21}
_SHORTHAND = re.compile(r"(?<![\w.#-])font\s*:[^;}]*;?")  # resvg reads nothing after one with a line height
_Slot = tuple[Element, Element | None]  # where characters stand: in this element, after this child


@dataclass
class _Letter:
    character: str
    slot: _Slot
    style: TextStyle
    places: dict[str, str] = field(default_factory=dict)


def set_text(root: Element) -> set[Path]:
    """Rewrites the drawing to name only fonts that we have, and returns their files."""
    styles, shapes = text_styles(root), _by_id(root)
    files = {font.path for name in {style.face.name for style in styles.values()} for font in fonts.family(name)}
    for element, style in styles.items():
        if kind(element) == "style":
            element.text = _SHORTHAND.sub("", element.text or "")
        if style.css:
            _add_style(element, f"{style.css};font-optical-sizing:none")
    for element, style in styles.items():
        if kind(element) in ("text", "flowRoot"):
            frame = _frame(element, style, shapes)
            letters = _letters(element, styles, flowed=frame is not None)
            if letters and frame is not None:
                _flow(letters, frame)
            files |= _rewrite(element, letters, always=frame is not None)
    return files


def words(root: Element) -> str:
    return "".join("".join(element.itertext()) for element in root.iter() if kind(element) in ("text", "flowRoot"))


def undrawn(root: Element) -> Iterator[str]:
    """The text that is flowed into a shape other than a rectangle, or written in HTML."""
    shapes = _by_id(root)
    for parent in root.iter():
        for element in parent if kind(parent) != "switch" else ():  # which holds something to draw instead
            flowed = kind(element) == "flowRoot" and _region(element, shapes) is None
            if (flowed or kind(element) == "foreignObject") and (text := " ".join("".join(element.itertext()).split())):
                yield text


def _by_id(root: Element) -> dict[str, Element]:
    return {f"#{element.get('id')}": element for element in root.iter()}


def _region(flow: Element, shapes: dict[str, Element]) -> Element | None:
    for shape in flow.iterfind("{*}flowRegion/*"):
        shape = next((shapes.get(link, shape) for key, link in shape.items() if key.endswith("href")), shape)
        if kind(shape) == "rect":
            return shape
    return None


def _frame(element: Element, style: TextStyle, shapes: dict[str, Element]) -> Element | None:
    """The rectangle that text is to be flowed into, unless its editor has placed the lines too."""
    if kind(element) == "flowRoot":
        return _region(element, shapes)
    shape = shapes.get(style.value("shape-inside").removeprefix("url").strip("()'\""))
    placed = any("y" in inner.attrib for inner in element.iterfind(".//*"))
    return shape if shape is not None and kind(shape) == "rect" and not placed else None


def _letters(text: Element, styles: dict[Element, TextStyle], flowed: bool) -> list[_Letter]:
    letters: list[_Letter] = []

    def add(characters: str | None, slot: _Slot) -> None:
        style = styles[slot[0]]
        kept = style.value(XML_SPACE) == "preserve" or style.value("white-space").startswith("pre")
        for character in characters or "" if kind(slot[0]) != "flowRoot" else "":
            if character != "\n" or not (flowed and kept):
                character = shaping.tidied(character)
            if character != " " or kept or (letters and letters[-1].character not in " \n"):
                letters.append(_Letter(character, slot, style))

    def walk(element: Element) -> None:
        first = len(letters)
        add(element.text, (element, None))
        for child in element:
            if kind(child) in _INLINE:
                walk(child)
            add(child.tail, (element, child))
        if kind(element) in ("flowPara", "flowLine"):
            letters.append(_Letter("\n", (element, element[-1] if len(element) else None), styles[element]))
        for name in () if flowed else _PLACES:
            values = element.get(name, "").replace(",", " ").split()
            if kind(element) == "textPath" and name == "x":
                values = ["0"]
            for letter, value in zip(letters[first:], values, strict=False):
                letter.places.setdefault(name, value)

    walk(text)
    if letters and letters[-1].character == " " and letters[-1].style.value(XML_SPACE) != "preserve":
        letters.pop()
    return letters


def _flow(letters: list[_Letter], frame: Element) -> None:
    """Places the start of each line."""
    left, top, width = (length(frame.get(name, "")) for name in ("x", "y", "width"))
    ends = [at + 1 for at, letter in enumerate(letters) if letter.character == "\n" or at + 1 == len(letters)]
    for first, last in pairwise([0, *ends]):
        paragraph = letters[first:last]
        widths = [0.0] * len(paragraph)
        for run in _runs(paragraph):
            for at, advance in run.advances:
                widths[at] += advance * run.scale * paragraph[at].style.size
        edges = list(
            accumulate((own + _spacing(letter) for own, letter in zip(widths, paragraph, strict=True)), initial=0)
        )
        text = "".join(letter.character for letter in paragraph).rstrip()
        spans = line_breaks.line_spans(text, lambda start, end, edges=edges: edges[end] - edges[start] <= width)  # type: ignore[misc]
        for (start, end), (following, _) in pairwise([*spans, (len(paragraph), 0)]):
            tallest = max((letter.style for letter in paragraph[start:end] or paragraph), key=lambda own: own.size)
            spacing = tallest.value("line-height")
            height = length(f"{spacing}em", tallest.size) or length(spacing, tallest.size) or 1.25 * tallest.size
            own = paragraph[start].style
            share = _anchor(own, own.value("text-align") or own.value("text-anchor"))
            x = left + (width - edges[end] + edges[start]) * share
            paragraph[start].places = {"left": str(x), "y": str(top + height / 2 + 0.35 * tallest.size)}
            for letter in paragraph[end:following]:
                letter.character = "\N{ZERO WIDTH SPACE}"
            top += height


def _runs(line: list[_Letter]) -> list[Run]:
    """From left to right."""
    text = "".join(letter.character for letter in line).replace("\n", " ")
    cuts = [at for at in range(1, len(line)) if line[at].slot != line[at - 1].slot or line[at].places]
    pieces = shaping.in_order(text, line[0].style.value("direction") == "rtl", cuts)
    return [
        run for piece in pieces for run in shaping.shape_piece(text, *piece, line[piece[0]].style.face, themed=False)
    ]


def _rewrite(text: Element, letters: list[_Letter], always: bool) -> set[Path]:
    if not letters:
        return set()
    along = "y" if re.match("tb|vertical", letters[0].style.value("writing-mode")) else "x"
    starts = [at for at, letter in enumerate(letters) if not at or letter.places.keys() & {along, "left"}]
    lines = [(line := letters[start:end], _runs(line)) for start, end in pairwise([*starts, len(letters)])]
    if always or not all(_is_plain(*line) for line in lines):
        _empty(text)
        spans = (span for line, runs in lines for span in _spans(line, runs, along))
        _fill(text, {slot: [span for _, span in same] for slot, same in groupby(spans, lambda span: span[0])})
    return {run.font.path for _, runs in lines for run in runs}


def _is_plain(line: list[_Letter], runs: list[Run]) -> bool:
    own = all(run.font is fonts.primary(line[run.start].style.face) and not run.backwards for run in runs)
    one_script = len(runs) == 1 or line_breaks.is_latin("".join(letter.character for letter in line))
    return own and one_script and line[0].style.value("direction") != "rtl"


def _spans(line: list[_Letter], runs: list[Run], along: str) -> Iterator[tuple[_Slot, Element]]:
    """One for each run, in the order of writing, and each with a place of its own."""
    offsets, pen, first = {}, 0.0, line[0]
    for run in runs:
        letters = line[run.start : run.end]
        offsets[run.start] = pen = pen + length(letters[0].places.get(f"d{along}", ""), letters[0].style.size)
        pen += run.width * letters[0].style.size + sum(map(_spacing, letters))
    lead = length(first.places.get(f"d{along}", ""), first.style.size)
    shift = 0 if "left" in first.places else (pen - lead) * _anchor(first.style, first.style.value("text-anchor"))
    origin = first.places.get("left") or first.places.get(along, "0")
    for run in sorted(runs, key=lambda run: run.start):
        letter = line[run.start]
        places = {name: value for name, value in letter.places.items() if name in _PLACES}
        span = Element("tspan", places | {along: origin, f"d{along}": f"{offsets[run.start] - shift:.4f}"})
        span.text = "".join(letter.character for letter in line[run.start : run.end])
        if run.backwards:  # resvg takes every line to run left to right, and moves it by its first character
            span.text = f"\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}{span.text}\N{RIGHT-TO-LEFT MARK}"
        baseline = letter.style.value("alignment-baseline") or letter.style.value("dominant-baseline")
        _add_style(span, f"font-family:{quoted(run.font.family)} !important;text-anchor:start !important")
        if baseline in _BASELINES:
            drop = _BASELINES[baseline] * letter.style.size
            _add_style(span, f"dominant-baseline:alphabetic;alignment-baseline:auto;baseline-shift:{-drop:.4f}")
        yield letter.slot, span


def _empty(text: Element) -> None:
    """Its elements stay, for their colours and the like."""
    for element in text.iter():
        if kind(element) in ("flowRoot", *_FLOWED):
            element.tag = element.tag.removesuffix(kind(element)) + ("text" if element is text else "tspan")
        element.attrib = {name: value for name, value in element.items() if name not in _PLACES}
        element.set(XML_SPACE, "preserve")
        element.text = None
        for child in element:
            child.tail = None


def _fill(text: Element, spans: dict[_Slot, list[Element]]) -> None:
    for slot in spans.values():
        for span in slot:
            span.tag = text.tag.removesuffix("text") + "tspan"
    for element in list(text.iter()):
        after = [part for child in element for part in (child, *spans.get((element, child), ()))]
        element[:] = [*spans.get((element, None), ()), *after]
    # resvg leaves a path at the end of the first span on it.
    text[:] = [part for child in text for part in (_singly(child) if kind(child) == "textPath" else [child])]


def _singly(element: Element) -> Iterator[Element]:
    """A copy for each of its innermost elements, which holds that one alone."""
    if not len(element):
        yield element
    for inner in (inner for child in element for inner in _singly(child)):
        copy = Element(element.tag, element.attrib)
        copy.append(inner)
        yield copy


def _anchor(style: TextStyle, name: str) -> float:
    share = _ANCHORS.get(name, 0)
    return 1 - share if style.value("direction") == "rtl" and name not in ("left", "right") else share


def _spacing(letter: _Letter) -> float:
    names = ("letter-spacing", "word-spacing") if letter.character == " " else ("letter-spacing",)
    return sum(length(value, letter.style.size) for name in names if (value := letter.style.value(name)))


def _add_style(element: Element, css: str) -> None:
    element.set("style", f"{css};{_SHORTHAND.sub('', element.get('style', ''))}")
