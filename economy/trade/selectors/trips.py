"""What a trip would earn and cost: on average before a search, and exactly for a load."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.core.words import counted, listed
from campaigns.fleet import selectors as fleet
from campaigns.fleet import travel
from campaigns.fleet.hooks import Cost, Trip
from campaigns.fleet.models import Cargo, Ship
from campaigns.worlds.models import World
from economy.trade.models import Booking, Lot, Market
from economy.trade.rules import odds, traffic
from economy.trade.rules.house import PASSAGES, TradeRules
from economy.trade.selectors import cargo, market


@dataclass
class Consignment:
    """All that is aboard for one world."""

    world: World
    tons: int = 0
    passengers: int = 0
    pay: int = 0

    def __str__(self) -> str:
        parts = ((self.tons, "ton"), (self.passengers, "passenger"))
        return listed(counted(count, noun) for count, noun in parts if count) or "cargo"


@dataclass(frozen=True)
class Outlook:
    world: World
    trip: Trip
    fares: int
    freight: int
    costs: int
    # The profit to expect there on the cargo in the hold. It is no part of `net`.
    cargo: int
    consignment: Consignment | None

    @property
    def net(self) -> int:
        return self.fares + self.freight - self.costs


@dataclass(frozen=True)
class Estimate:
    trip: Trip
    fares: int
    freight: int
    costs: list[Cost]
    # Below zero where the load would not fit.
    room: fleet.Room

    @property
    def net(self) -> int:
        return self.fares + self.freight - sum(cost.amount for cost in self.costs)


def _costs_with(game: Game, ship: Ship, trip: Trip, more: Mapping[str, int]) -> list[Cost]:
    aboard = Counter(fleet.passengers(game, ship)) + Counter(more)
    return travel.costs(game, ship, replace(trip, passengers=dict(aboard)))


def _margins(game: Game, ship: Ship, trip: Trip) -> tuple[int, dict[str, int]]:
    """What the trip costs as the ship stands, and what one more passenger of each passage leaves of a fare."""

    def cost(**more: int) -> int:
        return sum(bill.amount for bill in _costs_with(game, ship, trip, more))

    bare, fares = cost(), traffic.fares(trip.parsecs, game.rules(TradeRules))
    return bare, {passage: fares[passage] - (cost(**{passage: 1}) - bare) for passage in PASSAGES}


def _berths(room: fleet.Room) -> dict[str, int]:
    return {"staterooms": room.staterooms, "low_berths": room.low_berths}


def consignments(game: Game, ship: Ship) -> dict[World, Consignment]:
    found: dict[World, Consignment] = {}
    for thing in fleet.carried(game, ship):
        # A job that has arrived stays aboard while it is unloaded.
        if (world := thing.destination) and world != ship.world:
            consignment = found.setdefault(world, Consignment(world))
            consignment.pay += thing.pay
            if isinstance(thing, Cargo):
                consignment.tons += thing.tons
            else:
                consignment.passengers += thing.count
    return found


def destinations(game: Game, ship: Ship, **paging: object) -> list[Outlook]:
    """The worlds in range that have a UWP: those that something aboard is bound for, then the best paying.

    The figures are the fares and freight to expect for the room that is free, with no dice rolled.
    """
    return outlooks(game, ship, travel.in_range(game, ship))


def outlooks(game: Game, ship: Ship, in_range: Sequence[Trip]) -> list[Outlook]:
    market.require_itemised(ship)
    source = market.rated(market.port_of(game, ship))
    house, room, skills = game.rules(TradeRules), fleet.room(game, ship), market.crew_skills(game, ship)
    stakes = [ware.stake for ware in cargo.wares(game, ship)]
    aboard, found = consignments(game, ship), []
    # For an average it is near enough that trips of one length cost the same.
    margins: dict[tuple[object, ...], tuple[int, dict[str, int]]] = {}
    for trip in in_range:
        world = trip.destination
        assert world
        try:
            run = traffic.Run(source, market.rated(world), skills)
        except Refusal:
            continue
        if (length := (trip.by, trip.days, trip.parsecs)) not in margins:
            margins[length] = _margins(game, ship, trip)
        bare, gains = margins[length]
        carried = odds.expected_passengers(run, gains, _berths(room), house)
        fares = traffic.fares(trip.parsecs, house)
        rate = house.freight_rate * float(traffic.distance_multiplier(trip.parsecs, house))
        found.append(
            Outlook(
                world,
                trip,
                fares=round(sum(count * fares[passage] for passage, count in carried.items())),
                freight=round(rate * odds.expected_freight(run, room.tons, house)),
                costs=bare
                + round(sum(count * (fares[kind] - gains[kind]) for kind, count in carried.items())),
                cargo=sum(stake.prospects([world], house)[0].profit for stake in stakes),
                consignment=aboard.get(world),
            )
        )
    return sorted(found, key=lambda outlook: (not outlook.consignment, -outlook.net))


def pay_for(game: Game, lot: Lot) -> int:
    return traffic.freight_pay(lot.tons, lot.good, lot.market.parsecs, game.rules(TradeRules))


def _trip_of(game: Game, found: Market) -> Trip:
    """The ship may have lost the range since it searched; the referee can still send it."""
    try:
        return market.trip_to(game, found.ship, found.destination)
    except Refusal:
        return Trip("jump", found.world, found.destination, 0, found.parsecs)


def best_load(game: Game, found: Market) -> tuple[dict[str, int], list[Lot]]:
    room = fleet.room(game, found.ship)
    _, gains = _margins(game, found.ship, _trip_of(game, found))
    lots = [lot for lot in market.lots_left(game, found) if lot.can_be_carried]
    parcels = [traffic.Parcel(lot.tons, pay_for(game, lot), bool(lot.goods)) for lot in lots]
    chosen = [lots[index] for index in traffic.best_freight(parcels, room.tons)]
    return traffic.best_passengers(found.waiting, gains, _berths(room)), chosen


def estimate(game: Game, ship: Ship, freight: Sequence[Lot] = (), **picked: int) -> Estimate:
    """The trip to the destination named, with what is booked and with these passengers and lots as well."""
    found = market.require_market(game, ship)
    market.require_bookable(found, picked, freight)
    fares, room = traffic.fares(found.parsecs, game.rules(TradeRules)), fleet.room(game, ship)
    parties = [(booking.fare, booking.party) for booking in game.rows(Booking, ship=ship) if booking.party]
    due = [
        row for row in game.rows(Cargo, ship=ship) if row.destination == found.destination or row.every_trip
    ]
    trip = _trip_of(game, found)
    return Estimate(
        trip,
        fares=sum(fare * party.count for fare, party in parties if party.destination == found.destination)
        + sum(fares[passage] * count for passage, count in picked.items()),
        freight=sum(row.pay for row in due) + sum(pay_for(game, lot) for lot in freight),
        costs=_costs_with(game, ship, trip, picked),
        room=fleet.Room(
            room.tons - sum(lot.tons for lot in freight),
            room.staterooms - picked.get("high", 0) - picked.get("middle", 0),
            room.low_berths - picked.get("low", 0),
        ),
    )
