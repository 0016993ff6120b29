"""What the two drawings share. Lengths are whole SVG units, so no locale can reformat them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.worlds.hooks import Marker

Spot = tuple[int, int]


class Line(NamedTuple):
    start: Spot
    end: Spot
    label: str = ""

    @property
    def middle(self) -> Spot:
        return self.along(1, 2)

    def along(self, parts: int, of: int) -> Spot:
        (x, y), (end_x, end_y) = self.start, self.end
        return x + (end_x - x) * parts // of, y + (end_y - y) * parts // of


def berths(ships: Iterable[tuple[Spot, Marker]]) -> dict[Spot, list[Marker]]:
    """Ships in one place share one symbol."""
    together = defaultdict(list)
    for spot, ship in ships:
        together[spot].append(ship)
    return dict(together)


def view_of(spots: Iterable[Spot], margin: int) -> str:
    """A viewBox that holds them all."""
    xs, ys = zip(*spots, strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    return f"{left} {top} {max(xs) + margin - left} {max(ys) + margin - top}"


def path_through(spots: Iterable[Spot]) -> str:
    return " ".join(f"{x},{y}" for x, y in spots)
