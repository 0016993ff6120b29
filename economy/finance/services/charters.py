"""Charters and lay-ups: days on which a ship does not trade."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet.models import Ship
from campaigns.fleet.stowage import require_in_service
from economy.finance.models import Charter
from economy.finance.selectors import periods, ships
from economy.finance.serializers.trading import CharterSerializer, EndCharterOrder, LayUpOrder
from economy.finance.services.books import own_books

CHARTER = "charter"


@action("Take a charter", CharterSerializer, returns=CharterSerializer)
def take_charter(turn: Turn, *, ship: Ship, days: int, net: int) -> Charter:
    """It starts today, and is paid when it ends. Salaries run on."""
    charter = _begin(turn, Charter(ship=ship, net=net), days)
    text = f"{ship} took a charter of {counted(days, 'day')} for {turn.money(net)}."
    turn.record("finance.charter", ship, text)
    return charter


@action("Lay up", LayUpOrder, on=Ship, returns=CharterSerializer)
def lay_up(turn: Turn, ship: Ship, *, days: int) -> Charter:
    """From today the ship earns nothing, and pays its own mortgage for those days. Salaries run on."""
    charter = _begin(turn, Charter(ship=ship, laid_up=True), days)
    turn.record("finance.lay_up", ship, f"{ship} was laid up for {counted(days, 'day')}.")
    return charter


def _begin(turn: Turn, charter: Charter, days: int) -> Charter:
    ship = charter.ship
    require_in_service(ship)
    if running := ships.charter(turn, ship):
        state = "laid up" if running.laid_up else "chartered"
        raise Refusal(f"{ship} is {state} until {turn.date(running.last_day)}: end that first.")
    own_books(turn, ship)
    return turn.add(turn.change(charter, first_day=turn.day, last_day=turn.day + days - 1))


@action("End it today", EndCharterOrder, on=Charter)
def end_charter(turn: Turn, charter: Charter, *, net: int | None = None) -> None:
    """The ship trades again from today."""
    if charter.ended:
        raise Refusal(f"That {'lay-up' if charter.laid_up else 'charter'} has already ended.")
    finish(turn, charter, turn.day - 1, net)


def finish(turn: Turn, charter: Charter, last_day: int, net: int | None = None) -> None:
    ship = charter.ship
    net = periods.charter_pay(charter, last_day) if net is None else net
    turn.change(charter, last_day=last_day, net=net, ended=True)
    days = counted(charter.days, "day")
    text = (
        f"{ship} came out of lay-up after {days}."
        if charter.laid_up
        else f"{ship} ended a charter of {days}."
    )
    turn.post(turn.record("finance.charter_ended", ship, text), net, CHARTER, f"Charter, {days}", target=ship)


def next_end(turn: Turn) -> int | None:
    return min((charter.last_day for charter in turn.rows(Charter) if not charter.ended), default=None)


def end_those_due(turn: Turn) -> None:
    for charter in sorted(turn.rows(Charter), key=lambda charter: charter.ship.number):
        if not charter.ended and charter.last_day <= turn.day:
            finish(turn, charter, charter.last_day)
