"""Working out trips, without taking them."""

from dataclasses import dataclass, replace

from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.core.words import counted
from campaigns.fleet import rules, selectors
from campaigns.fleet.hooks import TRIP_COSTS, Cost, Fuel, Trip
from campaigns.fleet.models import Ship, Whereabouts
from campaigns.fleet.rules import FleetRules
from campaigns.worlds import selectors as charts
from campaigns.worlds.models import Place, World


@dataclass(frozen=True)
class Quote:
    trip: Trip
    costs: list[Cost]

    @property
    def cost(self) -> int:
        return sum(cost.amount for cost in self.costs)


def plan(game: Game, ship: Ship, to: Whereabouts, days: int | None = None) -> Trip:
    """The quickest way there. With `days`, the referee's word stands in for range and time."""
    lanes = charts.lane_hours(game, ship.world) if ship.world and to.world else {}
    trip = _quickest(game, ship, to.world, to.place, lanes.get(to.world_id or 0))
    parsecs = ship.place.parsecs_to(to.place) if ship.place else None
    if trip is None and days is None:
        raise Refusal(
            f"{_why_not(game, ship, to, parsecs)} Or give the trip its own number of days.", field="to"
        )
    if trip and not days and trip.days > rules.LONGEST_TRIP:
        raise Refusal(
            f"That would take {trip.days:,} days, and a trip is at most {rules.LONGEST_TRIP:,}.", field="to"
        )
    if trip is None:
        by = game.rules(FleetRules).travel
        trip = Trip("lane" if by == "lanes" else by, ship.world, to.world, 0, parsecs)
    return replace(trip, days=days or trip.days, passengers=selectors.passengers(game, ship))


def in_range(game: Game, ship: Ship) -> list[Trip]:
    """A trip to each world that the ship can reach in one go, in draw order. Hidden worlds are left out."""
    lanes = charts.lane_hours(game, ship.world) if ship.world else {}
    worlds = game.many(World, lanes)
    if ship.place and (parsecs := reach(game, ship)) is not None:
        worlds |= {world.pk: world for world in charts.within(game, ship.place, parsecs)}
    trips = (
        _quickest(game, ship, world, world.place, lanes.get(world.pk))
        for world in sorted(worlds.values(), key=lambda world: world.draw_order)
        if not world.hidden and world.pk != ship.world_id
    )
    return [trip for trip in trips if trip]


def reach(game: Game, ship: Ship) -> int | None:
    """How many parsecs count as in range; None where ships keep to the lanes."""
    house = game.rules(FleetRules)
    return {"jump": ship.jump, "parsec": house.nearby_parsecs}.get(house.travel)


def quotes(game: Game, ship: Ship, *, fuel: Fuel = "refined", limit: int | None = None) -> list[Quote]:
    """The worlds in range, nearest first, with what each trip would cost the ship as it is loaded now."""
    nearest = sorted(in_range(game, ship), key=lambda trip: (trip.days, trip.parsecs or 0, trip.hours or 0))
    aboard = selectors.passengers(game, ship)
    trips = (replace(trip, fuel=fuel, passengers=aboard) for trip in nearest[:limit])
    return [Quote(trip, costs(game, ship, trip)) for trip in trips]


def costs(game: Game, ship: Ship, trip: Trip) -> list[Cost]:
    return TRIP_COSTS.all(game, ship, trip)


def _quickest(
    game: Game, ship: Ship, world: World | None, place: Place | None, hours: int | None
) -> Trip | None:
    house = game.rules(FleetRules)
    parsecs = ship.place.parsecs_to(place) if ship.place else None
    ways = []
    if hours is not None:
        ways.append(Trip("lane", ship.world, world, rules.lane_days(hours, ship.hyperdrive), parsecs, hours))
    if parsecs == 0:
        ways.append(Trip("local", ship.world, world, 1, 0))
    elif parsecs and house.travel == "parsec":
        ways.append(Trip("parsec", ship.world, world, parsecs * house.parsec_days, parsecs))
    elif parsecs and house.travel == "jump" and parsecs <= ship.jump:
        ways.append(Trip("jump", ship.world, world, house.jump_days, parsecs))
    return min(ways, key=lambda trip: trip.days, default=None)


def _why_not(game: Game, ship: Ship, to: Whereabouts, parsecs: int | None) -> str:
    there = to.world or to.place_name
    if not ship.world and not ship.place:
        return f"{ship} is nowhere in particular: place it at a world first."
    if game.rules(FleetRules).travel == "lanes":
        return f"No lane leads from {ship.world or ship.place_name} to {there}: add one."
    if parsecs is not None:
        return f"It is {counted(parsecs, 'parsec')} to {there}, and {ship} has jump-{ship.jump}."
    if not ship.place or not to.place:
        return f"{there if ship.place else ship.world} has no hex: fill it in, or add a lane."
    return f"The sector of {there} does not adjoin this one: give both their X and Y, or add a lane."
