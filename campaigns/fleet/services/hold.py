"""The hold and the passenger list, by the referee's hand."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.money import prorated
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet import selectors
from campaigns.fleet.categories import CARGO, FARES
from campaigns.fleet.hooks import HANDLING
from campaigns.fleet.models import Cargo, Passenger, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.hold import (
    BoardingOrder,
    CargoSerializer,
    LoadOrder,
    MailOrder,
    PassengerSerializer,
    PutOffOrder,
    UnloadOrder,
)
from campaigns.fleet.stowage import Carried, check_room, stow, take_off
from campaigns.worlds.models import World


@action("Load cargo", LoadOrder, on=Ship, returns=CargoSerializer)
def load_cargo(turn: Turn, ship: Ship, *, already_paid: bool = False, **values: Any) -> Cargo:
    """Salvage, loot, a private deal, or what was aboard when the campaign moved in."""
    cargo = stow(turn, Cargo(ship=ship, **values))
    what = selectors.described(turn, cargo)
    event = turn.record("fleet.loaded", ship, f"{ship} took on {what}{_bound(cargo)}.")
    if not already_paid:
        turn.afford(ship, cargo.cost, what)
        turn.post(event, cargo.cost, CARGO, f"Bought {what}", source=ship)
    return cargo


@action("Take the mail", MailOrder, on=Ship, returns=CargoSerializer)
def load_mail(turn: Turn, ship: Ship, *, destination: World | None = None) -> Cargo:
    """It pays at the end of every trip."""
    house = turn.rules(FleetRules)
    if not house.mail_tons:
        raise Refusal("Ships carry no mail in this campaign: give it some room under House rules.")
    if selectors.carries_mail(turn, ship):
        raise Refusal(f"{ship} already carries the mail.")
    mail: Cargo = load_cargo(
        turn,
        ship,
        name=selectors.MAIL,
        tons=house.mail_tons,
        pay=house.mail_pay,
        destination=destination,
        every_trip=True,
    )
    return mail


@action("Edit the cargo", CargoSerializer, on=Cargo, edits=True, returns=CargoSerializer)
def edit_cargo(turn: Turn, cargo: Cargo, **values: Any) -> Cargo:
    """This corrects the manifest, and moves no money."""
    return _edit(turn, cargo, values)


@action("Unload", UnloadOrder, on=Cargo)
def unload_cargo(turn: Turn, cargo: Cargo, *, tons: int | None = None, received: int = 0) -> None:
    """Sold, used up, lost or left behind. What it would have paid on arrival is not posted."""
    if tons and tons > cargo.tons:
        raise Refusal(
            f"{cargo.ship} has only {selectors.in_hold_units(turn, cargo.tons)} of it.", field="tons"
        )
    if tons and tons < cargo.tons:
        what, left = f"{selectors.in_hold_units(turn, tons)} of {cargo}", cargo.tons - tons
        rest = {name: prorated(getattr(cargo, name), left, cargo.tons) for name in ("cost", "pay")}
        _edit(turn, cargo, {"tons": left, **rest})
    else:
        what = selectors.described(turn, cargo)
        take_off(turn, cargo)
    event = turn.record("fleet.unloaded", cargo.ship, f"{cargo.ship} unloaded {what}.")
    turn.post(event, received, CARGO, f"Sold {what}", target=cargo.ship)
    turn.summary = event.text


@action("Take passengers", BoardingOrder, on=Ship, returns=PassengerSerializer)
def board_passengers(turn: Turn, ship: Ship, *, fare: int = 0, **values: Any) -> Passenger:
    """One traveller, or a party that travels together."""
    party = stow(turn, Passenger(ship=ship, **values))
    who = selectors.described(turn, party)
    event = turn.record("fleet.boarded", ship, f"{who} boarded {ship}{_bound(party)}.")
    turn.post(event, fare, FARES, f"Passage of {party}", target=ship)
    return party


@action("Edit the passengers", PassengerSerializer, on=Passenger, edits=True, returns=PassengerSerializer)
def edit_passengers(turn: Turn, party: Passenger, **values: Any) -> Passenger:
    """This corrects the list, and moves no money."""
    return _edit(turn, party, values)


@action("Put off", PutOffOrder, on=Passenger)
def put_off(turn: Turn, party: Passenger, *, received: int = 0) -> None:
    """What they would have paid on arrival is not posted."""
    take_off(turn, party)
    event = turn.record(
        "fleet.passengers", party.ship, f"{selectors.described(turn, party)} left {party.ship}."
    )
    memo = f"Passage of {party}" if received > 0 else f"Refund to {party}"
    turn.post(event, received, FARES, memo, target=party.ship)
    turn.summary = event.text


def _edit(turn: Turn, thing: Carried, values: dict[str, Any]) -> Carried:
    HANDLING(turn, thing)
    turn.change(thing, **values)
    check_room(turn, thing.ship)
    turn.summary = f"Edited {thing} aboard {thing.ship}"
    return thing


def _bound(thing: Cargo | Passenger) -> str:
    return f", bound for {thing.destination.public_name}" if thing.destination else ""
