"""A ship's standing arrangements."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.models import Bookkeeping, Ship
from campaigns.fleet.stowage import require_in_service
from economy.finance.models import Books
from economy.finance.selectors import ships
from economy.finance.selectors.plan import table_starts
from economy.finance.selectors.ships import Position
from economy.finance.serializers.books import ArrangementsOrder, PositionSerializer


def own_books(turn: Turn, ship: Ship) -> Books:
    """The ship's row, to be changed."""
    return turn.one_or_new(Books, ship=ship)


@action("Change the arrangements", ArrangementsOrder, on=Ship, edits=True, returns=PositionSerializer)
def arrange(turn: Turn, ship: Ship, *, table: str | None = None, **values: Any) -> Position:
    require_in_service(ship)
    books = own_books(turn, ship)
    newly_sponsored = values.get("sponsor") and not books.sponsor
    if newly_sponsored and Bookkeeping.ITEMISED not in (ship.bookkeeping, ship.next_bookkeeping):
        raise Refusal(
            f"{ship} keeps its books by the monthly roll, which covers the mortgage: itemise them to take a subsidy.",
            field="sponsor",
        )
    turn.change(books, **values)
    turn.summary = f"Changed the financial arrangements of {ship}"
    if values.keys() == {"withhold_wages"}:
        turn.summary = f"{ship} {'withholds' if books.withhold_wages else 'resumes'} its crew's wages"
    if table:
        starts = table_starts(turn, ship)
        books.table = table if starts == turn.day else books.table_on(turn.day)
        books.switch_day = None if table == books.table else starts
        if not values:
            turn.summary = f"{ship} takes up {table} trade from {turn.date(books.switch_day)}"
    return ships.position(turn, ship)
