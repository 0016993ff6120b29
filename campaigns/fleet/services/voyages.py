"""Leaving, travelling and arriving."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet import selectors, travel
from campaigns.fleet.categories import FARES, FREIGHT
from campaigns.fleet.hooks import ARRIVED, DEPARTURE_BLOCKS, LEAVING, Fuel
from campaigns.fleet.models import Cargo, Passenger, Ship, Voyage, Whereabouts
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.voyages import DepartOrder, PlaceOrder, RedirectOrder, VoyageSerializer
from campaigns.fleet.stowage import discard, require_in_service
from campaigns.worlds import selectors as charts
from campaigns.worlds.models import Sector, World


@action("Depart", DepartOrder, on=Ship, returns=VoyageSerializer)
def depart(
    turn: Turn,
    ship: Ship,
    *,
    to: World | None = None,
    hex: str = "",
    sector: Sector | None = None,
    fuel: Fuel = "refined",
    days: int | None = None,
    overrule: bool = False,
) -> Voyage:
    require_in_service(ship)
    if under_way := selectors.voyage(turn, ship):
        raise Refusal(f"{ship} is under way until {turn.date(under_way.arrival_day)}.")
    voyage = _elsewhere(turn, ship, to, sector, hex)
    trip = replace(travel.plan(turn, ship, voyage, days), fuel=fuel)
    if not overrule and (blocks := DEPARTURE_BLOCKS.all(turn, ship)):
        raise Refusal(" ".join(blocks), field="overrule")

    LEAVING(turn, ship, trip)
    due = turn.date(turn.day + trip.days)
    turn.summary = f"{ship} left {ship.place_name} for {voyage.place_name}, due on {due}."
    event = turn.record("fleet.departure", ship, turn.summary)
    for cost in travel.costs(turn, ship, trip):
        turn.post(event, cost.amount, cost.category, cost.memo, source=ship)
    return _set_out(turn, voyage, trip.days)


@action("Place the ship", PlaceOrder, on=Ship)
def place(
    turn: Turn,
    ship: Ship,
    *,
    to: World | None = None,
    hex: str = "",
    sector: Sector | None = None,
    days: int | None = None,
) -> None:
    """The move costs nothing, and ends any voyage. Leave all blank for nowhere in particular."""
    require_in_service(ship)
    where = _elsewhere(turn, ship, to, sector, hex)
    somewhere = bool(where.world or where.hex)
    if days and not somewhere:
        raise Refusal("Name the world that the ship is bound for.", field="to")
    if ship.world:
        LEAVING(turn, ship, None)
    if days:
        turn.remove(*turn.rows(Voyage, ship=ship))
        _set_out(turn, where, days)
        turn.summary = turn.record("fleet.placed", ship, f"{ship} is {_bound_and_due(turn, where)}.").text
    else:
        now = f"at {where.place_name}" if somewhere else "nowhere in particular"
        turn.summary = turn.record("fleet.placed", ship, f"{ship} is now {now}.").text
        put(turn, ship, where)


@action("Change the voyage", RedirectOrder, on=Ship, returns=VoyageSerializer)
def redirect(
    turn: Turn,
    ship: Ship,
    *,
    to: World | None = None,
    hex: str = "",
    sector: Sector | None = None,
    days: int | None = None,
    secret: bool | None = None,
) -> Voyage:
    """Any destination and any time will do, and nothing more is charged."""
    real, believed = selectors.voyage(turn, ship), selectors.voyage(turn, ship, as_players_know=True)
    if real is None or believed is None:
        raise Refusal(f"{ship} is not under way.")
    secret = real.secret if secret is None else secret
    where = _bound_for(turn, ship, to, sector, hex) if to or hex else real
    course = {**where.address, "arrival_day": turn.day + days if days else real.arrival_day}
    if _follows(real, course) and (secret or not real.secret):
        raise Refusal("That would change nothing: name another destination or number of days.")

    if real.secret:
        turn.remove(real)
    if not secret:
        voyage = turn.change(believed, **course)
    elif _follows(believed, course):
        voyage = believed
    else:
        start = ("origin", "origin_sector", "origin_hex", "departure_day")
        kept = {name: getattr(believed, name) for name in start}
        voyage = turn.add(Voyage(ship=ship, secret=True, **kept, **course))
    turn.record("fleet.redirected", ship, f"{ship} is now {_bound_and_due(turn, voyage)}.", secret=secret)
    return voyage


def _follows(voyage: Voyage, course: dict[str, Any]) -> bool:
    return all(getattr(voyage, name) == value for name, value in course.items())


def _bound_and_due(turn: Turn, voyage: Voyage) -> str:
    return f"bound for {voyage.place_name}, due on {turn.date(voyage.arrival_day)}"


def _elsewhere(turn: Turn, ship: Ship, world: World | None, sector: Sector | None, hex: str) -> Voyage:
    voyage = _bound_for(turn, ship, world, sector, hex)
    if (ship.world or ship.hex) and voyage.address == ship.address:
        raise Refusal(f"{ship} is already at {ship.world or ship.place_name}.", field="hex" if hex else "to")
    return voyage


def _bound_for(turn: Turn, ship: Ship, world: World | None, sector: Sector | None, hex: str) -> Voyage:
    """A hex that holds a world means that world, unless it is hidden: then the hex seems empty."""
    if world or not hex:
        return Voyage(ship=ship, world=world)
    in_hex = Voyage(ship=ship, sector=sector or _own_sector(turn, ship, hex), hex=hex)
    assert in_hex.place
    known = [found for found in charts.within(turn, in_hex.place, 0) if not found.hidden]
    return Voyage(ship=ship, world=known[0]) if known else in_hex


def _own_sector(turn: Turn, ship: Ship, hex: str) -> Sector | None:
    """The sector meant by a bare hex: that of the ship, or of its destination, or the only one."""
    here = selectors.voyage(turn, ship) or ship
    if here.place:
        return here.world.sector if here.world else here.sector
    sectors = turn.rows(Sector)
    if len(sectors) > 1:
        raise Refusal(f"Say which sector hex {hex} is in.", field="sector")
    return sectors[0] if sectors else None


def _set_out(turn: Turn, voyage: Voyage, days: int) -> Voyage:
    ship = voyage.ship
    turn.change(voyage, origin=ship.world, origin_sector=ship.sector, origin_hex=ship.hex)
    turn.change(ship, world=None, sector=None, hex="", arrived_day=None)
    return turn.add(turn.change(voyage, departure_day=turn.day, arrival_day=turn.day + days))


def put(turn: Turn, ship: Ship, where: Whereabouts, *, by_voyage: bool = False) -> None:
    _finish(turn, [ship], _land(turn, ship, where, by_voyage=by_voyage), by_voyage=by_voyage)


def _under_way(turn: Turn) -> list[Voyage]:
    """Each travelling ship's real voyage."""
    real: dict[int, Voyage] = {}
    for voyage in turn.rows(Voyage):
        if voyage.secret or voyage.ship_id not in real:
            real[voyage.ship_id] = voyage
    return list(real.values())


def next_arrival(turn: Turn) -> int | None:
    return min((voyage.arrival_day for voyage in _under_way(turn)), default=None)


def arrive(turn: Turn) -> None:
    astray = "misjumped" if turn.rules(FleetRules).by_jump else "went astray"
    due = [voyage for voyage in _under_way(turn) if voyage.arrival_day <= turn.day]
    due.sort(key=lambda voyage: voyage.ship.number)
    delivered = []
    for voyage in due:
        how = f"{astray}, and came out at" if voyage.secret else "arrived at"
        turn.record("fleet.arrival", voyage.ship, f"{voyage.ship} {how} {voyage.place_name}.")
        delivered += _land(turn, voyage.ship, voyage, by_voyage=True)
    _finish(turn, [voyage.ship for voyage in due], delivered, by_voyage=True)


def _land(turn: Turn, ship: Ship, where: Whereabouts, *, by_voyage: bool) -> list[Cargo | Passenger]:
    """Bring a ship in and collect its pay; returns what is to be put off."""
    turn.change(ship, **where.address, arrived_day=turn.day)
    delivered = []
    for thing in selectors.carried(turn, ship) if ship.world else ():
        what, there = selectors.described(turn, thing), thing.destination_id == ship.world_id
        if isinstance(thing, Passenger):
            if there:
                event = turn.record("fleet.passengers", ship, f"{what} left {ship} at {ship.place_name}.")
                turn.post(event, thing.pay, FARES, f"Passage of {thing}", target=ship)
        elif thing.self_delivering:
            continue
        elif there or (thing.every_trip and by_voyage):
            event = turn.record("fleet.delivery", ship, f"{ship} delivered {what}.")
            turn.post(event, thing.pay, FREIGHT, f"Delivered {what}", target=ship)
        if there:
            delivered.append(thing)
    return delivered


def _finish(
    turn: Turn, ships: Sequence[Ship], delivered: Sequence[Cargo | Passenger], *, by_voyage: bool
) -> None:
    """For all the ships at once, so that a fleet's arrival costs no more queries than one ship's."""
    turn.remove(*(voyage for ship in ships for voyage in turn.rows(Voyage, ship=ship)))
    discard(turn, delivered)
    for ship in ships:
        ARRIVED(turn, ship, by_voyage)
