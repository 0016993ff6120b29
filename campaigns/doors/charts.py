"""Line charts, laid out here and drawn as SVG by doors/chart.html."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]

WIDTH, HEIGHT = 480, 220
LEFT, RIGHT, TOP, BOTTOM = 54, 34, 10, 24
Y_TICKS = 4


@dataclass(frozen=True)
class Line:
    label: str
    points: Sequence[Point]
    # One of the stylesheet's inks: "first", "second" or "third". They differ in dash as well as colour.
    ink: str = "first"
    # Holds each value until the next, as a balance does.
    stepped: bool = False


@dataclass(frozen=True)
class Band:
    """The area between two lines, such as a forecast's fan."""

    label: str
    low: Sequence[Point]
    high: Sequence[Point]
    ink: str = "second"


@dataclass(frozen=True)
class Chart:
    """Plain text throughout, so it is safe on a player's page."""

    title: str
    lines: list[tuple[str, str, str]]
    bands: list[tuple[str, str, str]]
    x_ticks: list[tuple[str, str]]
    y_ticks: list[tuple[str, str]]


def short_figure(value: float) -> str:
    units = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))
    size, letter = next((unit for unit in units if abs(value) >= unit[0]), (1, ""))
    return f"{value / size:.4g}{letter}".replace("-", "−")


def chart(
    title: str,
    lines: Sequence[Line],
    bands: Sequence[Band] = (),
    *,
    x_label: Callable[[int], str] = str,
    y_label: Callable[[float], str] = short_figure,
) -> Chart:
    """Lay out at least one point. X is a whole number, such as a day; the y axis always shows zero."""
    points = [point for line in lines for point in line.points]
    points += [point for band in bands for point in (*band.low, *band.high)]
    xs, ys = [x for x, _ in points], [0, *(y for _, y in points)]
    first, span = min(xs), max(xs) - min(xs)
    step = _round_step((max(ys) - min(ys)) / Y_TICKS)
    lowest = math.floor(min(ys) / step)
    highest = max(math.ceil(max(ys) / step), lowest + 1)

    def across(x: float) -> str:
        return f"{LEFT + (x - first) / (span or 1) * (WIDTH - LEFT - RIGHT):.1f}"

    def down(y: float) -> str:
        return f"{TOP + (highest - y / step) / (highest - lowest) * (HEIGHT - TOP - BOTTOM):.1f}"

    def path(along: Sequence[Point], *, stepped: bool = False) -> str:
        (x, y), *rest = along
        move = "H{}V{}" if stepped else "L{} {}"
        return f"M{across(x)} {down(y)}h0" + "".join(move.format(across(x), down(y)) for x, y in rest)

    # A short span is marked in even steps, or two labels could stand a single unit apart.
    gaps = 4 if span >= 20 else next(gaps for gaps in (4, 3, 2, 1) if span % gaps == 0)
    marks = sorted({round(first + span * mark / gaps) for mark in range(gaps + 1)})
    return Chart(
        title,
        [(line.label, line.ink, path(line.points, stepped=line.stepped)) for line in lines if line.points],
        [(band.label, band.ink, path([*band.low, *reversed(band.high)]) + "Z") for band in bands if band.low],
        [(across(x), x_label(x)) for x in marks],
        [(down(tick * step), y_label(tick * step)) for tick in range(lowest, highest + 1)],
    )


def _round_step(rough: float) -> int:
    power = 10 ** math.floor(math.log10(max(rough, 1)))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough))
