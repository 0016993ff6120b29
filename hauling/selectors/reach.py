"""Where a world's jobs can go, and how long the way takes.

Hundreds of worlds can be in reach, and a search needs only the few that it draws, so they are read as tuples.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models.functions import Right

from campaigns.core.compiled import Compiled, blank, blank_ids, kept_to
from campaigns.core.game import Game
from campaigns.fleet.models import Ship
from campaigns.fleet.rules import FleetRules, lane_days
from campaigns.worlds import hexes, routes, uwp
from campaigns.worlds import selectors as charts
from campaigns.worlds.models import Place, Sector, World
from hauling.models import Shipping
from hauling.rules import NO_BOARD, HaulingRules, class_of_port

# Two jumps at the highest rating. It keeps a search quick whatever the house rules say.
FARTHEST_PARSECS = 72


class Way(NamedTuple):
    """How a ship gets somewhere: by lane, across the hexes, or by either."""

    lane_hours: int | None = None
    hex_days: int | None = None

    def days(self, game: Game, ship: Ship | None = None) -> int | None:
        """As the shipper reckons it, or as this ship would really fly it."""
        hyperdrive = ship.hyperdrive if ship else game.rules(HaulingRules).hyperdrive
        by_lane = self.lane_hours and lane_days(self.lane_hours, hyperdrive)
        return min(filter(None, (by_lane, self.hex_days)), default=None)


class Stop(NamedTuple):
    """A few of a world's columns."""

    pk: int
    sector_id: int | None
    hex: str
    orbit: int
    name: str
    uwp: str
    hidden: bool

    def __str__(self) -> str:
        return self.name


_STOPS = Compiled(
    lambda: World.objects.filter(kept_to("campaign"), pk__in=blank_ids("ids")).values_list(*Stop._fields)
)


def _in_rectangle(**sector: Any) -> Compiled:
    return Compiled(
        lambda: (
            World.objects.alias(row=Right("hex", 2))
            .filter(kept_to("campaign"), **sector)
            .filter(
                hex__gte=blank("first"),
                hex__lte=blank("last"),
                row__gte=blank("top"),
                row__lte=blank("bottom"),
            )
            .values_list(*Stop._fields)
        )
    )


_IN_SECTOR, _IN_NO_SECTOR = _in_rectangle(sector=blank("sector")), _in_rectangle(sector=None)
_OWN_CLASSES = Compiled(
    lambda: Shipping.objects.filter(world__in=blank_ids("ids")).values_list("world", "starport_class")
)


def ways_from(game: Game, ship: Ship, origin: World) -> dict[Stop, Way]:
    """Every other world within a job's reach, hidden ones included, in the order of `World.draw_order`."""
    hours = charts.lane_hours(game, origin)
    by_lane = map(Stop._make, _STOPS.tuples(campaign=game.campaign_id, ids=list(hours)) if hours else ())
    by_hex = _days_across_hexes(game, ship, origin.place) if origin.place else {}
    stops = {*by_lane, *by_hex}
    sectors: dict[Any, Sector] = game.many(Sector, {stop.sector_id for stop in stops if stop.sector_id})

    def draw_order(stop: Stop) -> tuple[Any, ...]:
        sector = sectors.get(stop.sector_id)
        # Worlds that a draw cannot tell apart keep their stored order.
        return sector.name if sector else "", stop.hex, stop.orbit, stop.name, stop.uwp, stop.pk

    return {
        stop: Way(hours.get(stop.pk), by_hex.get(stop))
        for stop in sorted(stops, key=draw_order)
        if stop.pk != origin.pk
    }


def way_to(game: Game, ship: Ship, origin: World, to: World) -> Way:
    return next((way for stop, way in ways_from(game, ship, origin).items() if stop.pk == to.pk), Way())


def destinations(game: Game, ways: dict[Stop, Way]) -> list[Stop]:
    """Where a rolled job can go: anywhere along the lanes, and across the hexes only to another board."""
    house = game.rules(HaulingRules)
    off_lanes = [stop.pk for stop, way in ways.items() if not way.lane_hours]
    own = dict(_OWN_CLASSES.tuples(ids=off_lanes)) if off_lanes else {}

    def has_board(stop: Stop) -> bool:
        return class_of_port(own.get(stop.pk), uwp.parse(stop.uwp).starport, house) not in (None, NO_BOARD)

    return [stop for stop, way in ways.items() if not stop.hidden and (way.lane_hours or has_board(stop))]


def _within(game: Game, start: Place, parsecs: int) -> Iterator[tuple[Stop, hexes.Point]]:
    """Asking for a rectangle of each sector is far quicker than naming every hex."""
    c, r = start.point
    for (x, y), sector in charts.sectors_on(game, start.chart).items():
        if hexes.least_distance(start.point, x, y) > parsecs:
            continue
        column, row = c - hexes.COLUMNS * x + 1, r + c // 2 - hexes.ROWS * y + 1
        found = (_IN_SECTOR if sector else _IN_NO_SECTOR).tuples(
            campaign=game.campaign_id,
            sector=sector and sector.pk,
            first=f"{max(1, column - parsecs):02}01",
            last=f"{min(hexes.COLUMNS, column + parsecs):02}{hexes.ROWS}",
            top=f"{max(1, row - parsecs):02}",
            bottom=f"{min(hexes.ROWS, row + parsecs):02}",
        )
        stops = [Stop(*columns) for columns in found]
        for stop, point in zip(stops, hexes.points(x, y, (stop.hex for stop in stops)), strict=True):
            if hexes.distance(start.point, point) <= parsecs:
                yield stop, point


def _days_across_hexes(game: Game, ship: Ship, start: Place) -> dict[Stop, int]:
    fleet, house = game.rules(FleetRules), game.rules(HaulingRules)
    if fleet.travel == "lanes":
        return {}
    by_jump = fleet.travel == "jump"
    radius = ship.jump * house.reach_jumps if by_jump else house.reach_days // fleet.parsec_days
    points = dict(_within(game, start, min(radius, FARTHEST_PARSECS)))
    if by_jump:
        # A shipper knows of no hidden world to stop at.
        known = {point for stop, point in points.items() if not stop.hidden}
        jumps = routes.reach_by_jump(known, start.point, ship.jump, house.reach_jumps)
        days = {point: count * fleet.jump_days for point, count in jumps.items()}
    else:
        days = {point: hexes.distance(start.point, point) * fleet.parsec_days for point in points.values()}
    # Another planet of the same hex is a day away.
    return {stop: days[point] or 1 for stop, point in points.items() if point in days}
