"""Booking passengers and freight. The fleet delivers them."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet.categories import FARES
from campaigns.fleet.models import Cargo, Passenger, Ship
from campaigns.fleet.stowage import discard, stow_all
from economy.trade.models import TRADE, Booking, Lot
from economy.trade.rules import traffic
from economy.trade.rules.house import PASSAGES, TradeRules
from economy.trade.selectors import market as markets
from economy.trade.selectors import trips
from economy.trade.serializers.orders import BookOrder, CancelOrder
from economy.trade.serializers.shown import LoadSerializer
from economy.trade.words import party_of


def _name(count: int, passage: str) -> str:
    """The passenger list shows their number beside it."""
    return f"{passage.title()} passenger{'s' if count > 1 else ''}"


def _as_freight(lot: Lot) -> str:
    return f"{lot.goods['name']}, as freight" if lot.goods else f"{lot.size.title()} freight"


@action("Book", BookOrder, on=Ship, returns=LoadSerializer)
def book(turn: Turn, ship: Ship, *, freight: Sequence[Lot] = (), **passengers: int) -> dict[str, Any]:
    """Fares are paid now, and freight on arrival."""
    market = markets.require_market(turn, ship)
    parties = {passage: passengers[passage] for passage in PASSAGES if passengers.get(passage)}
    if not parties and not freight:
        raise Refusal("Pick some passengers or freight to book.")
    markets.require_bookable(market, parties, freight)
    fares = traffic.fares(market.parsecs, turn.rules(TradeRules))
    bound = {"ship": ship, "destination": market.destination, "loaded_by": TRADE}
    lots = sorted(freight, key=lambda lot: lot.position)
    people = [
        Passenger(name=_name(count, passage), passage=passage, count=count, **bound)
        for passage, count in parties.items()
    ]
    cargoes = [
        Cargo(name=_as_freight(lot), tons=lot.tons, pay=trips.pay_for(turn, lot), **bound) for lot in lots
    ]
    bookings = []
    for party in stow_all(turn, ship, people):
        market.booked[party.passage] = market.booked.get(party.passage, 0) + party.count
        bookings.append(Booking(ship=ship, market=market, party=party, fare=fares[party.passage]))
    for lot, cargo in zip(lots, stow_all(turn, ship, cargoes), strict=True):
        lot.taken = lot.tons
        bookings.append(Booking(ship=ship, market=market, cargo=cargo, lot=lot))
    turn.add_all(bookings)

    pay = sum(cargo.pay for cargo in cargoes)
    there, tons = market.destination.public_name, sum(lot.tons for lot in freight)
    load = [party_of(count, passage) for passage, count in parties.items()]
    load += [f"{counted(tons, 'ton')} of freight"] if tons else []
    due = f" The freight pays {turn.money(pay)} on arrival." if tons else ""
    event = turn.record("trade.booking", ship, f"{ship} booked {listed(load)} for {there}.{due}")
    for passage, count in parties.items():
        turn.post(event, count * fares[passage], FARES, f"{party_of(count, passage)} to {there}", target=ship)
    return {
        **dict.fromkeys(PASSAGES, 0),
        **parties,
        "freight": [lot.pk for lot in freight],
        "tons": tons,
        "fares": sum(count * fares[passage] for passage, count in parties.items()),
        "pay": pay,
    }


@action("Book the best load", on=Ship, returns=LoadSerializer)
def book_best(turn: Turn, ship: Ship) -> Any:
    """The passengers and freight that pay most and fit. Buy any cargo first, since this fills the hold."""
    passengers, freight = trips.best_load(turn, markets.require_market(turn, ship))
    if not freight and not any(passengers.values()):
        raise Refusal(f"Nothing more in this market fits aboard {ship} and pays.")
    return book(turn, ship, freight=freight, **passengers)


@action("Cancel a booking", CancelOrder, on=Ship)
def cancel(turn: Turn, ship: Ship, *, booking: Booking | None = None, count: int | None = None) -> None:
    """Until the ship leaves, fares are refunded and freight goes back to the market."""
    bookings = [found for found in turn.rows(Booking, ship=ship) if booking in (None, found)]
    if not bookings:
        raise Refusal(f"{ship} has no such booking: they can be cancelled only until it leaves.")
    if count and not (booking and booking.party):
        raise Refusal(
            "A number goes with one party of passengers: freight is cancelled whole.", field="count"
        )
    if count and booking and booking.party and count > booking.party.count:
        raise Refusal(f"That booking is for only {booking}.", field="count")
    call_off(turn, ship, bookings, count)


def call_off(turn: Turn, ship: Ship, bookings: Sequence[Booking], count: int | None = None) -> None:
    refunds, tons = [], 0
    gone: list[Cargo | Passenger] = []
    for booking in bookings:
        if party := booking.party:
            leaving = count or party.count
            refunds.append((party_of(leaving, party.passage), leaving * booking.fare))
            if booking.market:
                booking.market.booked[party.passage] -= leaving
            party.count -= leaving
            party.name = _name(party.count, party.passage)
            if not party.count:
                gone.append(party)
        elif cargo := booking.cargo:
            tons += cargo.tons
            if booking.lot:
                booking.lot.taken = 0
            gone.append(cargo)
    discard(turn, gone)
    load = [who for who, _ in refunds] + ([f"{counted(tons, 'ton')} of freight"] if tons else [])
    event = turn.record("trade.cancellation", ship, f"{ship} cancelled {listed(load)}.")
    for who, amount in refunds:
        turn.post(event, amount, FARES, f"Refund to {who}", source=ship)
