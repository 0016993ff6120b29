"""Putting things aboard. Every subsystem loads through here, so no hold or berth is ever overfull."""

from collections.abc import Sequence
from typing import TypeVar

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet import selectors
from campaigns.fleet.hooks import HANDLING
from campaigns.fleet.models import Cargo, Passenger, Ship
from campaigns.fleet.rules import FleetRules

Carried = TypeVar("Carried", Cargo, Passenger)


def stow(turn: Turn, thing: Carried) -> Carried:
    """Add unsaved cargo or passengers to their ship, or refuse for want of room."""
    return stow_all(turn, thing.ship, [thing])[0]


def stow_all(turn: Turn, ship: Ship, things: list[Carried]) -> list[Carried]:
    """Many of one kind, in one query."""
    require_in_service(ship)
    for thing in things:
        turn.change(thing, origin=ship.world, loaded_day=turn.day, loaded_in=turn.action_number)
    turn.add_all(things)
    check_room(turn, ship)
    return things


def discard(turn: Turn, things: Sequence[Cargo | Passenger]) -> None:
    """Remove cargo and passengers, asking nobody."""
    for model in (Cargo, Passenger):
        turn.remove(*(thing for thing in things if isinstance(thing, model)))


def take_off(turn: Turn, thing: Cargo | Passenger) -> None:
    """By the referee's hand. The subsystem that loaded it may refuse."""
    HANDLING(turn, thing)
    turn.remove(thing)


def unload_from(turn: Turn, action_number: int, ship_id: int) -> list[str]:
    """Take off whatever that action loaded and is still aboard; returns the names."""
    ship = turn.get(Ship, ship_id)
    carried = selectors.carried(turn, ship) if ship else []
    loaded = [thing for thing in carried if thing.loaded_in == action_number]
    for thing in loaded:
        take_off(turn, thing)
    return [thing.name for thing in loaded]


def check_room(game: Game, ship: Ship) -> None:
    """Call it after any change to a ship's capacity, crew or load."""
    if lacking := lacks(game, ship):
        raise Refusal(" ".join(lacking))


def lacks(game: Game, ship: Ship) -> list[str]:
    """A sentence for each kind of room that a ship is short of."""
    room = selectors.room(game, ship)
    berths = {game.rules(FleetRules).cabin: room.staterooms, "low berth": room.low_berths}
    found = []
    if room.tons < 0:
        found.append(
            f"The hold of {ship} is {selectors.in_hold_units(game, -room.tons)} too small for the load."
        )
    if short := [counted(-free, noun) for noun, free in berths.items() if free < 0]:
        found.append(f"{ship} is {listed(short)} short for the passengers.")
    return found


def require_in_service(subject: Subject) -> None:
    if subject.retired_day is not None:
        raise Refusal(f"{subject} is retired.")


def require_itemised(ship: Ship, use: str) -> None:
    if reason := selectors.inside_the_roll(ship, use):
        raise Refusal(reason)
