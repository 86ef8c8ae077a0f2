"""The report's charts: SVG from pygal, styled by the page and with no script."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

import pygal
from markupsafe import Markup

from cardwright.lab.matches.outcome import printable
from cardwright.lab.reports.findings import number, percent, rate_range
from cardwright.lab.results.intervals import Estimate, Spread

_MOST_BARS = 26
_SIZE = (440, 230)


class Key(NamedTuple):
    """A series in the legend. `look` is its class in the style sheet."""

    label: str
    look: str


class Chart(NamedTuple):
    title: str
    note: str
    svg: Markup
    keys: Sequence[Key]


def rates(title: str, names: Sequence[str], series: Sequence[tuple[Key, Sequence[Estimate]]]) -> Chart:
    """Bars, each with its interval."""
    top = max(rate.high for _, estimates in series for rate in estimates)
    chart = _new(pygal.Bar, (0, min(top, 1)), _as_percent, x_labels=[printable(name, 18) for name in names])
    for key, estimates in series:
        chart.add(key.label, [_with_interval(rate, key.label) for rate in estimates], rounded_bars=2)
    keys = [key for key, _ in series]
    return _finish(chart, title, "Whiskers are 95% intervals.", keys if keys[1:] else (), [key.look for key in keys])


def curve(title: str, option: str, values: Sequence[object], series: Sequence[tuple[Key, Sequence[Estimate]]]) -> Chart:
    """Rates against an option's values, each line within its interval's band."""
    places = [float(value) for value in values if type(value) is int]
    if len(set(places)) != len(values):
        places = [float(index) for index in range(len(values))]
    top, margin = max(rate.high for _, rates in series for rate in rates), (max(places) - min(places)) / 20
    labels = [{"value": place, "label": printable(str(value), 14)} for place, value in zip(places, values, strict=True)]
    reach = (min(places) - margin, max(places) + margin)
    chart = _new(pygal.XY, (0, min(top, 1)), _as_percent, x_labels=labels[:: -(-len(labels) // 12)], xrange=reach)
    looks = []
    for key, estimates in series:
        points = sorted(zip(places, estimates, strict=False))
        outline = [*((x, rate.low) for x, rate in points), *((x, rate.high) for x, rate in reversed(points))]
        chart.add("", outline, show_dots=False)
        tips = [{"value": (x, rate.value), "tooltip": _tip(rate, key.label)} for x, rate in points]
        chart.add(key.label, tips, dots_size=4)
        looks += [f"{key.look} band", key.look]
    return _finish(
        chart, title, f"By {option}. Bands are 95% intervals.", [key for key, _ in series] if series[1:] else (), looks
    )


def histogram(title: str, note: str, series: Sequence[tuple[Key, Spread]], *, whole: int = 0) -> Chart | None:
    """Each series as shares of its own count, or of `whole`. Their bars stand side by side."""
    named = len(series) > 1
    if not (series := [(key, spread) for key, spread in series if spread.counts]):
        return None
    least, most = min(spread.least for _, spread in series), max(spread.most for _, spread in series)
    integral = all(value == round(value) for _, spread in series for value in spread.counts)
    extent = max(most - least, abs(most) / 1e6) if most > least else max(abs(most) / 1e6, 1)  # not rounding noise
    width = _round_step(extent / (_MOST_BARS if len(series) < 3 else _MOST_BARS / 2), 1 if integral else 0)
    shift = 0.5 if integral and width == 1 else 0  # a bar for one whole number stands over it
    drawn, slot = [], width * 0.84 / len(series)
    for place, (key, spread) in enumerate(series):
        counts: dict[int, int] = {}
        for value, count in spread.counts.items():
            counts[math.floor(value / width)] = counts.get(math.floor(value / width), 0) + count
        bars = []
        for index, count in sorted(counts.items()):
            low, share = index * width, count / (whole or spread.mean.count)
            span = number(low) if shift else f"{number(low)} to {number(low + width - integral)}"
            left = low - shift + width * 0.08 + slot * place
            tip = f"{key.label}, {span}: {count:,} ({percent(share)})"
            bars.append({"value": (share, left, left + slot), "tooltip": tip})
        drawn.append(bars)
    extents: list[Any] = [bar["value"] for bars in drawn for bar in bars]
    reach = (min(low for _, low, _ in extents) - width, max(high for _, _, high in extents) + width)
    ticks = [tick for tick in _ticks(*reach, 8, 1 if integral else 0) if reach[0] <= tick <= reach[1]]
    top = max(share for share, _, _ in extents)
    chart = _new(pygal.Histogram, (0, top), _as_percent, x_labels=_labelled(ticks, _as_number))
    for (key, _), bars in zip(series, drawn, strict=True):
        chart.add(key.label, [*bars, (0, reach[0], reach[0]), (0, reach[1], reach[1])])  # the empty two set the axis
    keys = [key for key, _ in series]
    return _finish(chart, title, note, keys if named else (), [key.look for key in keys])


def courses(title: str, note: str, series: Sequence[tuple[Key, Sequence[float]]]) -> Chart | None:
    """Lines from the start of a match to its end."""
    if not (series := [(key, means) for key, means in series if means]):
        return None
    values = [mean for _, means in series for mean in means]
    moments = [{"value": index / 4, "label": label} for index, label in enumerate(("start", "¼", "half", "¾", "end"))]
    chart = _new(pygal.XY, (min(0, *values), max(0, *values)), _as_number, x_labels=moments)
    for key, means in series:
        tips = [(index / (len(means) - 1), mean, f"{key.label}: {number(mean)}") for index, mean in enumerate(means)]
        chart.add(key.label, [{"value": (x, y), "tooltip": tip} for x, y, tip in tips], dots_size=2)
    return _finish(chart, title, note, [key for key, _ in series], [key.look for key, _ in series])


def _new(kind: Any, heights: tuple[float, float], wording: Callable[[float], str], **settings: Any) -> Any:
    low, high = heights
    ticks = _ticks(low, high if high > low else low + 1, 5)
    return kind(
        width=_SIZE[0],
        height=_SIZE[1],
        margin=12,
        margin_right=20,
        spacing=8,
        js=[],
        css=[],
        show_legend=False,
        truncate_label=-1,
        style=pygal.style.Style(label_font_size=13, major_label_font_size=13),
        range=(ticks[0], ticks[-1]),
        y_labels=_labelled(ticks, wording),
        **settings,
    )


def _finish(chart: Any, title: str, note: str, keys: Sequence[Key], looks: Sequence[str]) -> Chart:
    """Keeps the drawing alone. The XML library escapes every name in it."""
    root = ElementTree.fromstring(chart.render(disable_xml_declaration=True))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    for element in list(root.iter()):
        unwanted = ("defs", "desc", "title") if element is root else ("desc",)
        element[:] = [child for child in element if child.tag not in unwanted and "tooltip-overlay" not in _of(child)]
        for name in _of(element):
            if name.startswith("serie-"):
                element.set("class", f"series {looks[int(name.removeprefix('serie-'))]}")
    root.attrib = {"viewBox": f"0 0 {_SIZE[0]} {_SIZE[1]}", "role": "img", "aria-label": title}
    return Chart(title, note, Markup(ElementTree.tostring(root, encoding="unicode")), keys)


def _of(element: ElementTree.Element) -> list[str]:
    return element.get("class", "").split()


def _with_interval(rate: Estimate, label: str) -> dict[str, object]:
    return {"value": rate.value, "ci": {"low": rate.low, "high": rate.high}, "tooltip": _tip(rate, label)}


def _tip(rate: Estimate, label: str) -> str:
    return f"{label}: {percent(rate.value, fine=True)} ({rate_range(rate)})"


def _as_number(tick: float) -> str:
    return f"{tick:,.0f}" if 1000 <= abs(tick) < 1e9 else f"{tick:.4g}"


def _as_percent(share: float) -> str:
    return f"{round(100 * share, 6):g}%"


def _labelled(ticks: Iterable[float], wording: Callable[[float], str]) -> list[dict[str, object]]:
    return [{"value": tick, "label": wording(tick)} for tick in ticks]


def _ticks(low: float, high: float, most: int, finest: float = 0) -> list[float]:
    """Round numbers that reach from `low` to `high`, or a little past."""
    step = _round_step((high - low) / most, finest)
    return [index * step for index in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]


def _round_step(least: float, finest: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return max(next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least * (1 - 1e-9)), finest)
