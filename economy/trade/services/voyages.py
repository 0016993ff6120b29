"""Making the trip, and what trade does as the fleet moves ships, unloads them and retires them."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.services import advance
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet.hooks import Retirement, Trip
from campaigns.fleet.models import Cargo, Passenger, Ship
from campaigns.fleet.services.voyages import depart
from economy.trade.models import Booking, Market, Purchase
from economy.trade.selectors import cargo as hold
from economy.trade.selectors import market as markets
from economy.trade.services import buying, carrying
from economy.trade.words import in_words


@action("Depart and arrive", on=Ship)
def make_trip(turn: Turn, ship: Ship) -> None:
    """Leaves for the market's destination, and advances to the arrival unless something needs you first."""
    voyage = depart(turn, ship, to=markets.require_market(turn, ship).destination)
    # What the departure itself left for the referee, such as an overdraft, stops the clock too.
    advance(turn, until=voyage.arrival_day, stop_for_referee=True)
    if ship.world:
        turn.summary = f"{ship} made the trip to {ship.place_name}, arriving on {turn.date()}"
    else:
        turn.summary = (
            f"{ship} left for {voyage.place_name}, and the clock stopped for the referee on {turn.date()}"
        )


def leaving(turn: Turn, ship: Ship, trip: Trip | None) -> None:
    turn.remove(*turn.rows(Booking, ship=ship))
    turn.remove(*(market for market in turn.rows(Market, ship=ship) if market.last_day < turn.day))
    for cargo in turn.rows(Cargo, ship=ship):
        if purchase := turn.one(Purchase, cargo=cargo):
            turn.change(purchase, been_away=True, lot=None)
            # By way of an empty hex, the price waits for the first world that the ship makes for.
            if trip is None:
                purchase.priced_for = None
            elif trip.destination:
                buying.price_for(turn, purchase, trip.destination)


def arrived(turn: Turn, ship: Ship, by_voyage: bool) -> None:
    """No offer is rolled yet: the crew asks for one, and its week runs from then."""
    if by_voyage and (wares := hold.sellable(turn, ship)):
        cargoes = listed(f"{counted(ware.cargo.tons, 'ton')} of {ware.cargo}" for ware in wares)
        turn.record("trade.to_sell", ship, f"{ship} can ask for offers at {ship.place_name} on {cargoes}.")


def handling(turn: Turn, thing: Cargo | Passenger) -> None:
    if isinstance(thing, Passenger) and turn.one(Booking, party=thing):
        raise Refusal(
            f"Until {thing.ship} leaves, cancel the booking of {in_words(thing)} on its Market tab, "
            "which refunds the fares."
        )


def retiring(turn: Turn, retirement: Retirement) -> None:
    """A ship that is sold while the clock runs may still have a load."""
    ship = retirement.subject
    if not isinstance(ship, Ship):
        return
    if bookings := turn.rows(Booking, ship=ship):
        carrying.call_off(turn, ship, bookings)
    if left := hold.loaded_by_trade(turn, ship):
        turn.record(
            "trade.put_off",
            ship,
            f"{ship} left play with {listed(map(in_words, left))} aboard.",
            needs_referee=True,
        )
    for thing in left:
        turn.remove(thing)
    turn.remove(*turn.rows(Market, ship=ship))
