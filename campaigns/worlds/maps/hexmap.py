"""The hex map. A page holds one sector's worlds, and fetches the others' as they come into view."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.core.game import Game
from campaigns.worlds import hexes, selectors
from campaigns.worlds.hooks import Marker
from campaigns.worlds.maps.shapes import Line, Spot, berths, path_through, view_of
from campaigns.worlds.models import Lane, Place, Sector, World, place_of
from campaigns.worlds.uwp import UNKNOWN

# From one column's centres to the next's, and from one row's to the next's. The template's grid matches.
ACROSS, DOWN = 45, 52
WIDTH, HEIGHT = hexes.COLUMNS * ACROSS, hexes.ROWS * DOWN
# A hex's edges, clockwise from the top one.
_EDGES = ("l30,0", "l15,26", "l-15,26", "l-30,0", "l-15,-26", "l15,-26")
_LONGEST_NAME = 11
_HEXES_AROUND = 4
# So few worlds are shown all at once.
_CLUSTER = 20


class _Planet(NamedTuple):
    id: int
    hex: str
    name: str
    uwp: str
    zone: str
    gas_giant: bool | None
    hidden: bool


@dataclass(frozen=True)
class Tile:
    sector: Sector | None
    corner: Spot
    # None until it is fetched.
    worlds: SafeString | None


@dataclass(frozen=True)
class HexMap:
    view: str
    tiles: list[Tile]
    lanes: list[Line]
    ships: dict[Spot, list[Marker]]
    voyages: list[Line]
    reach: str
    route: str
    marked: list[Spot]


def draw(
    game: Game,
    sector: Sector | None,
    *,
    ships: Sequence[Marker],
    focus: Place | None,
    jump: int | None,
    route: Sequence[World],
    whole: bool,
) -> HexMap:
    """The chart that a sector lies on, with the range of `jump` around `focus`.

    The view starts on the route, or the focus, or with `whole` on all of the sector's worlds.
    """
    origin = place_of(sector, "0101")
    assert origin

    def spot(place: Place | None) -> Spot | None:
        on_chart = place and place.chart == origin.chart
        return _centre(place.point, origin.point) if place and on_chart else None

    def line(start: Place | None, end: Place | None, label: str = "") -> Line | None:
        a, b = spot(start), spot(end)
        return Line(a, b, label) if a and b and a != b else None

    worlds, occupied = draw_worlds(game, sector)
    tiles = [
        Tile(other, _centre(hexes.point(x, y, "0101"), origin.point), worlds if other == sector else None)
        for (x, y), other in selectors.sectors_on(game, origin.chart).items()
    ]
    lanes = (line(lane.a.place, lane.b.place, f"{lane.hours:,}h") for lane in game.rows(Lane))
    voyages = [line(ship.place, ship.bound_for) for ship in ships]
    moored = (
        (voyage.middle if voyage else spot(ship.place), ship)
        for ship, voyage in zip(ships, voyages, strict=True)
    )
    stops = list(filter(None, (spot(world.place) for world in route)))
    centre = spot(focus)
    if stops:
        view = view_of(stops, 2 * DOWN)
    elif centre and not (whole or jump) and len(occupied) <= _CLUSTER:
        view = view_of([centre, *occupied], 2 * DOWN)
    elif centre and not whole:
        view = view_of([centre], max(_HEXES_AROUND, (jump or 0) + 1) * DOWN)
    else:
        view = view_of(occupied or [(0, 0), (WIDTH, HEIGHT)], 2 * DOWN)
    return HexMap(
        view=view,
        tiles=tiles,
        lanes=list(filter(None, lanes)),
        ships=berths((at, ship) for at, ship in moored if at),
        voyages=list(filter(None, voyages)),
        reach=outline(centre, jump) if centre and jump else "",
        route=path_through(stops),
        marked=stops or ([centre] if centre else []),
    )


def _centre(point: hexes.Point, origin: hexes.Point = (0, 0)) -> Spot:
    c, r = point[0] - origin[0], point[1] - origin[1]
    return ACROSS * c, DOWN * r + DOWN // 2 * c


def outline(centre: Spot, parsecs: int) -> str:
    """The path round all hexes within so many parsecs: six sides, each a zigzag of two edges."""
    sides = (edge + (_EDGES[(index + 1) % 6] + edge) * parsecs for index, edge in enumerate(_EDGES))
    return f"M{centre[0] - 15},{centre[1] - DOWN // 2 - DOWN * parsecs}{''.join(sides)}z"


def _subsector_names(sector: Sector | None) -> list[tuple[Spot, str]]:
    places = {letter: divmod(index, 4) for index, letter in enumerate(hexes.SUBSECTORS)}
    return [
        (((2 * column + 1) * WIDTH // 8, (2 * row + 1) * HEIGHT // 8), sector.subsectors[letter])
        for letter, (row, column) in places.items()
        if sector and letter in sector.subsectors
    ]


def draw_worlds(game: Game, sector: Sector | None) -> tuple[SafeString, list[Spot]]:
    """A sector's worlds as SVG, from its first hex, and where they lie.

    They are written here, as a template is too slow over a full sector.
    """
    stored = game.query(World).filter(sector=sector).exclude(hex="").order_by("hidden", "orbit")
    systems = defaultdict(list)
    for planet in map(_Planet._make, stored.values_list(*_Planet._fields)):
        systems[planet.hex].append(planet)
    spots = [_centre(point) for point in hexes.points(0, 0, systems)]
    parts = [
        f'<text class="subsector" x="{x}" y="{y}">{escape(name)}</text>'
        for (x, y), name in _subsector_names(sector)
    ]
    for spot, planets in zip(spots, systems.values(), strict=True):
        parts += _system(planets, spot, f"/c/{game.campaign_id}/worlds/")
    return mark_safe("".join(parts)), spots


def _system(planets: list[_Planet], spot: Spot, address: str) -> Iterator[str]:
    """The first planet stands for the hex, but any of them can give it a zone or a gas giant."""
    pk, hex, name, uwp, _, _, hidden = planets[0]
    zones = {planet.zone for planet in planets}
    zone = "red" if "red" in zones else "amber" if "amber" in zones else ""
    title = ", ".join(planet.name + " (hidden)" * planet.hidden for planet in planets)
    yield f'<a class="world{" secret" * hidden}" href="{address}{pk}/" tabindex="-1" '
    yield f'transform="translate({spot[0]} {spot[1]})">'
    yield f"<title>{escape(title)}, {hex}{zone and f', {zone} zone'}</title>"
    if zone:
        yield f'<circle class="zone {zone}" r="10"/>'
    yield f'<circle class="body" r="5"/><text class="hex" y="-15">{hex}</text>'
    if any(planet.gas_giant for planet in planets):
        yield '<circle class="giant" cx="16" cy="-6" r="2"/>'
    if uwp and uwp[0] != UNKNOWN:
        yield f'<text class="port" x="-17" y="3">{escape(uwp[0])}</text>'
    if len(planets) > 1:
        yield f'<text class="port" x="18" y="6">+{len(planets) - 1}</text>'
    if name != hex:
        short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        yield f'<text y="20">{escape(short)}</text>'
    yield "</a>"
