"""Ships: adding, changing and retiring them."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.actions import action
from campaigns.core.hooks import OPEN_BUSINESS
from campaigns.core.models import Subject
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.fleet import selectors
from campaigns.fleet.hooks import CHANGING_BOOKS, RETIRING, Retirement
from campaigns.fleet.models import Ship, Voyage
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.ships import NewShipOrder, ShipSerializer, new_ship_sections
from campaigns.fleet.services import people, voyages
from campaigns.fleet.services.subjects import delete_if_unused, mark_retired, open_account
from campaigns.fleet.stowage import check_room, discard, require_in_service
from campaigns.worlds.models import World


@action("Add a ship", NewShipOrder, returns=ShipSerializer, then=lambda campaign, _: f"/c/{campaign}/")
def add_ship(
    turn: Turn,
    *,
    world: World | None = None,
    opening_cash: int = 0,
    in_service: bool = False,
    crew: Sequence[dict[str, Any]] = (),
    **values: Any,
) -> Ship:
    sections = [
        (section, values.pop(section.name)) for section in new_ship_sections(turn) if section.name in values
    ]
    values.setdefault("bookkeeping", turn.rules(FleetRules).bookkeeping)
    first_day = None if in_service else turn.day
    ship = turn.enrol(Ship(subject_kind=Subject.SHIP, age_day=turn.day, first_day=first_day, **values))
    open_account(turn, ship, opening_cash)
    _sign_on(turn, ship, crew, in_service=in_service)
    for section, fields in sections:
        section.apply(turn, ship=ship, **fields)
    if world:
        voyages.put(turn, ship, Voyage(world=world))
    turn.summary = f"Added the ship {ship}"
    return ship


def _sign_on(turn: Turn, ship: Ship, crew: Sequence[dict[str, Any]], *, in_service: bool) -> None:
    ashore = {known.name.casefold(): known for known in selectors.unposted(turn)} if crew else {}
    for hand in map(dict, crew):
        terms = {"role": hand.pop("role", "crew"), "salary": hand.pop("salary", None)}
        known = ashore.pop(hand["name"].casefold(), None)
        if known and (hand.get("skills") or hand.get("opening_cash")):
            raise Refusal(
                f"There is already a character called {known}: to sign them on, leave their skills and cash blank."
            )
        people.hire(turn, ship=ship, character=known, newcomer=hand, in_service=in_service, **terms)


@action("Edit the ship", ShipSerializer, on=Ship, edits=True, returns=ShipSerializer)
def edit_ship(turn: Turn, ship: Ship, **values: Any) -> Ship:
    if (world := values.pop("world", ship.world)) != ship.world:
        voyages.place(turn, ship, to=world)
    if (age := values.pop("age", None)) not in (None, int(ship.age_on(turn.day, turn.calendar))):
        ship.age, ship.age_day = age, turn.day
    if bookkeeping := values.pop("bookkeeping", None):
        _change_bookkeeping(turn, ship, bookkeeping)
    turn.change(ship, **values)
    check_room(turn, ship)
    turn.summary = f"Edited {ship}"
    return ship


def _change_bookkeeping(turn: Turn, ship: Ship, bookkeeping: str) -> None:
    if bookkeeping == ship.bookkeeping:
        ship.next_bookkeeping = ""
    elif bookkeeping != ship.next_bookkeeping:
        if business := OPEN_BUSINESS.all(turn, ship):
            raise Refusal(
                f"The bookkeeping cannot change while there is {listed(business)}.", field="bookkeeping"
            )
        if turn.day in (turn.calendar.month(turn.day).first, ship.first_day):
            _begin_books(turn, ship, bookkeeping, turn.day)
        else:
            ship.next_bookkeeping = bookkeeping


def _begin_books(turn: Turn, ship: Ship, bookkeeping: str, first_day: int) -> None:
    if first_day != ship.first_day:
        CHANGING_BOOKS(turn, ship, first_day - 1)
    ship.bookkeeping, ship.next_bookkeeping = bookkeeping, ""


def bookkeeping_due(turn: Turn) -> int | None:
    waiting = any(ship.next_bookkeeping for ship in turn.rows(Ship))
    return turn.calendar.month(turn.day).last if waiting else None


def switch_bookkeeping(turn: Turn) -> None:
    """The month has closed under the old books, so the new ones can begin."""
    for ship in turn.rows(Ship):
        if ship.next_bookkeeping and (business := OPEN_BUSINESS.all(turn, ship)):
            # Taken on since the change was asked for: the new books would count its pay a second time.
            text = f"The bookkeeping of {ship} stays as it is for another month, since there is {listed(business)}."
            turn.record("fleet.bookkeeping", ship, text, secret=True, needs_referee=True)
        elif ship.next_bookkeeping:
            _begin_books(turn, ship, ship.next_bookkeeping, turn.day + 1)


@action("Retire the ship", on=Ship)
def retire_ship(turn: Turn, ship: Ship) -> None:
    """Its crew is paid off, whatever it carries is put off unpaid, and nothing more falls due.

    Its ledger and its shareholders are kept, so its cash can still be paid out as a dividend.
    """
    require_in_service(ship)
    if business := OPEN_BUSINESS.all(turn, ship):
        raise Refusal(f"{ship} cannot retire while there is {listed(business)}.")
    withdraw(turn, ship, last_day=turn.day - 1)
    turn.summary = turn.record("fleet.retired", ship, f"{ship} was retired.").text


def withdraw(turn: Turn, ship: Ship, *, last_day: int) -> None:
    """Take a ship out of play, settling up to its last day. It never refuses, so the clock can call it."""
    for post in selectors.crew(turn, ship):
        post.last_day = last_day
    RETIRING(turn, Retirement(ship, last_day))
    turn.remove(*turn.rows(Voyage, ship=ship))
    if carried := selectors.carried(turn, ship):
        what = listed(selectors.described(turn, thing) for thing in carried)
        turn.record("fleet.unloaded", ship, f"Leaving service, {ship} put off {what}.", needs_referee=True)
        discard(turn, carried)
    turn.change(ship, world=None, sector=None, hex="", next_bookkeeping="")
    mark_retired(turn, ship)


@action("Delete the ship", on=Ship, then=lambda campaign, _: f"/c/{campaign}/")
def delete_ship(turn: Turn, ship: Ship) -> None:
    delete_if_unused(turn, ship)
