"""Finding worlds: by name, by distance and by lane."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet

from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.worlds import hexes, routes, uwp
from campaigns.worlds.hooks import WORLD_TRAITS
from campaigns.worlds.models import CHARTED_SPACE, NO_SECTOR, Lane, Place, Sector, World
from campaigns.worlds.rules import WorldRules


def worlds(
    game: Game,
    *,
    hex: str | None = None,
    sector: Sector | None = None,
    search: str | None = None,
    zone: str | None = None,
    hidden: bool | None = None,
) -> QuerySet[World]:
    found = game.query(World)
    if hex:
        found = found.filter(hex=hex)
    if sector:
        found = found.filter(sector=sector)
    if zone:
        found = found.filter(zone=zone)
    if hidden is not None:
        found = found.filter(hidden=hidden)
    if search:
        # A phone types a curly apostrophe where files have a straight one.
        spellings = [Q(name__icontains=typed) for typed in {search, search.replace("’", "'")}]
        found = found.filter(Q(*spellings, hex=search, _connector=Q.OR))
    return found


def named(game: Game, typed: str) -> list[World]:
    """The world whose label this is, or else those of this name."""
    names = [typed, *(typed[:at] for at in range(min(len(typed), 101)) if typed[at : at + 2] == " (")]
    labelled = [
        world for world in game.load(game.query(World).filter(name__in=names)) if label(world) == typed
    ]
    return labelled or game.load(game.query(World).filter(name__iexact=" ".join(typed.split()))[:20])


def lanes(game: Game, *, world: World | None = None) -> QuerySet[Lane]:
    found = game.query(Lane)
    return found.filter(Q(a=world) | Q(b=world)) if world else found


def uses_hexes(game: Game) -> bool:
    return game.rules(WorldRules).hexes or bool(game.rows(Sector))


def uses_lanes(game: Game) -> bool:
    return game.rules(WorldRules).lanes or game.query(Lane).exists()


def traits(game: Game, some: Sequence[World]) -> tuple[list[Any], list[list[Any]]]:
    """The headings of what the subsystems keep for worlds, and each of these worlds' values."""
    kept = WORLD_TRAITS(game)
    headings = [field.label for one in kept for field in one.fields.values()]
    in_force = [[(one.read(game, world), one.fields) for one in kept] for world in some]
    return headings, [[getattr(read, name) for read, names in row for name in names] for row in in_force]


def joined_to(game: Game, some: Sequence[World]) -> dict[World, list[World]]:
    """The worlds one lane away from each of these."""
    others: dict[World, list[World]] = defaultdict(list)
    for lane in game.load(game.query(Lane).filter(Q(a__in=some) | Q(b__in=some)).order_by("hours", "pk")):
        others[lane.a].append(lane.b)
        others[lane.b].append(lane.a)
    return others


def world_counts(game: Game) -> dict[int | None, int]:
    """How many worlds each sector has, by its id."""
    return dict(game.query(World).values_list("sector").annotate(Count("pk")))


def fuel_to_be_had(game: Game) -> Q:
    """The condition that a ship can refuel at a world."""
    rules = game.rules(WorldRules)
    sources = Q(gas_giant=True)
    for starport in rules.fuel_starports:
        sources |= Q(uwp__startswith=starport.upper())
    if rules.fuel_from_seas:
        sources |= Q(uwp__regex=uwp.WITH_WATER)
    return Q(own_fuel=True) | Q(sources, own_fuel=None)


def label(world: World) -> str:
    """A world's name with enough to tell it from a namesake."""
    where = " ".join(filter(None, [world.sector.name if world.sector else "", world.hex]))
    if world.orbit:
        where = f"{where}, no. {world.orbit + 1}".lstrip(", ")
    return f"{world.name} ({where})" if where else world.name


_LANES = Compiled(
    lambda: Lane.objects.filter(campaign=blank("campaign")).order_by("pk").values_list("a", "b", "hours")
)


def sectors_on(game: Game, chart: int) -> dict[tuple[int, int], Sector | None]:
    """A chart's sectors by position. One that is a chart of its own lies at 0, 0."""
    if chart == CHARTED_SPACE:
        return {sector.position: sector for sector in game.rows(Sector) if sector.position}
    return {(0, 0): None if chart == NO_SECTOR else game.get(Sector, chart)}


def at_points(game: Game, chart: int, points: Iterable[hexes.Point]) -> QuerySet[World]:
    sectors = sectors_on(game, chart)
    wanted = defaultdict(list)
    for x, y, hex in map(hexes.locate, points):
        if (x, y) in sectors:
            wanted[sectors[x, y]].append(hex)
    anywhere = Q(*(Q(sector=sector, hex__in=some) for sector, some in wanted.items()), _connector=Q.OR)
    return game.query(World).filter(anywhere) if wanted else game.query(World).none()


def within(game: Game, place: Place, parsecs: int) -> list[World]:
    """The worlds at most so far from a place, its own and hidden ones included, in draw order."""
    found = game.load(at_points(game, place.chart, hexes.within(place.point, parsecs)))
    return sorted(found, key=lambda world: world.draw_order)


def nearest_first(game: Game, place: Place, parsecs: int) -> list[tuple[World, int]]:
    """The same worlds, each with its distance."""
    found = [(world, place.parsecs_to(world.place) or 0) for world in within(game, place, parsecs)]
    return sorted(found, key=lambda pair: (pair[1], pair[0].name.casefold()))


def lane_hours(game: Game, world: World) -> dict[int, int]:
    """The fewest hours at hyperdrive ×1 to each other world that the lanes reach, by id."""
    reached = routes.by_lane(_LANES.tuples(campaign=game.campaign_id), world.pk)
    return {pk: hours for pk, (hours, _) in reached.items() if pk != world.pk}
