"""A referee's own ledger sheet, read into dated amounts."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import IO

from campaigns.core.game import Game
from campaigns.core.money import LARGEST_AMOUNT, parse_money
from campaigns.core.rules import CoreRules
from campaigns.core.words import listed
from campaigns.files.ledgers.dates import Dates
from campaigns.files.sheets.cells import NOTHING, Figures, yes_or_no
from campaigns.files.sheets.reading import Row, Sheet
from campaigns.ledger.serializers import OTHER

MOST_ROWS = 250_000
LONGEST_MEMO = 2000
LONGEST_CATEGORY = 40

_OUT = (
    *("debit", "debits", "out", "money out", "paid out", "expense", "expenses", "withdrawal", "withdrawals"),
    *("spent", "paid", "payment", "payments", "cost", "costs", "outgoing", "outgoings", "expenditure", "dr"),
)
_IN = (
    *("credit", "credits", "in", "money in", "paid in", "income", "deposit", "deposits", "received"),
    *("receipt", "receipts", "revenue", "earned", "incoming", "cr"),
)
COLUMNS = {
    "date": ("date", "game date", "imperial date", "in-game date", "day", "when"),
    "year": ("year",),
    "memo": (
        *("description", "memo", "what for", "details", "entry", "item", "transaction", "particulars"),
        *("what", "narration", "reason", "event", "desc", "notes", "note", "comment", "comments"),
    ),
    "place": ("place", "location", "world", "port", "where", "planet", "system"),
    "category": ("category", "kind"),
    "direction": ("type", "direction", "in/out", "debit/credit", "dr/cr"),
    "amount": ("amount", "change", "net", "value", "sum", "+/-", "amt", "amount cr", "credit/debit"),
    "debit": _OUT,
    "credit": _IN,
    "balance": ("balance", "running balance", "running total", "bal", "cash on hand", "cash", "total"),
    "secret": ("secret",),
}
_MONEY = ("amount", "debit", "credit", "balance")
_TOTAL = re.compile(
    r"(?i)(?:(?:sub ?-?|grand |\w+ly )?totals?(?: (?:for |to |[0-9]).*)?|sum|(?:closing|final|current) balance):?"
)


@dataclass(slots=True)
class Item:
    """A row with an amount, or with just a balance."""

    row: int
    day: int | None
    memo: str
    category: str
    amount: int
    balance: int | None
    secret: bool


class LedgerSheet:
    """`items` are in the file's order; `sheet` holds any problems."""

    def __init__(self, game: Game, file: IO[bytes], *, name: str, date_order: str) -> None:
        expected = "Date, and either Amount or Debit and Credit"
        self.sheet = Sheet(file, COLUMNS, enough=_enough, expected=expected, name=name, most_rows=MOST_ROWS)
        rows = list(self.sheet.rows())
        places = self.sheet.places
        # Beside a debit and a credit, an amount is their sum, or a quantity.
        pair = {"debit", "credit"} <= places.keys() or "amount" not in places
        self._amounts: list[str] = [
            column for column in (("credit", "debit") if pair else ("amount",)) if column in places
        ]
        for unread in {"amount", "debit", "credit"} - set(self._amounts):
            places.pop(unread, None)
        money = [column for column in _MONEY if column in places]
        figures = (row.cells[column] for row in rows for column in money if column in row.cells)
        self._figures = Figures(game.rules(CoreRules), self.sheet.separator, figures)
        self._dates = Dates(game, (row.cells.get("date", "") for row in rows), date_order)
        self._plain_debits = any(
            re.fullmatch(r"[^-−–(]*[1-9][^-−–(]*", row.cells.get("debit", "")) for row in rows
        )
        self._left_out: list[int] = []
        self._sum = 0
        self.items = [item for row in rows if (item := self._item(row))]
        self._fill_in_days()

    @property
    def notes(self) -> list[str]:
        left_out = f"Rows left out, as totals or as having no amount: {listed(self._left_out)}."
        return [*self.sheet.notes, *([left_out] if self._left_out else [])]

    def _item(self, row: Row) -> Item | None:
        cells = row.cells
        date, memo = cells.get("date", ""), " ".join(cells.get("memo", "").split())
        if self._is_a_total(cells):
            self._left_out.append(row.number)
            return None
        amount, balance = self._amount(row), self._money(row, "balance")
        # With a date, only its amount tells a total from an entry that is called so.
        if (not amount and balance is None) or (amount == self._sum and _TOTAL.fullmatch(memo)):
            self._left_out.append(row.number)
            return None
        self._sum += amount
        kind = cells.get("direction", "").casefold()
        category = " ".join(cells.get("category", "" if kind in (*_IN, *_OUT) else kind).lower().split())
        if (place := " ".join(cells.get("place", "").split())) and place not in NOTHING:
            memo = f"{memo} ({place})" if memo else place
        for column, text, longest in (("memo", memo, LONGEST_MEMO), ("category", category, LONGEST_CATEGORY)):
            if len(text) > longest:
                self.sheet.problem(row.number, column, f"This can be at most {longest:,} characters.")
        day, secret, column = None, False, "date"
        try:
            day = self._dates.day(date, cells.get("year", ""))
            column = "secret"
            secret = yes_or_no(cells.get("secret", "no"))
        except ValueError as error:
            self.sheet.problem(row.number, column, str(error))
        return Item(row.number, day, memo, category or OTHER, amount, balance, secret)

    def _is_a_total(self, cells: dict[str, str]) -> bool:
        """It has no date, and either says that it is one or is nothing but sums."""
        if label := cells.get("date") or next(
            (text for name, text in cells.items() if name not in _MONEY), ""
        ):
            return bool(_TOTAL.fullmatch(label))
        return "balance" not in cells and (len(cells) > 1 or "memo" in self.sheet.places)

    def _amount(self, row: Row) -> int:
        total = 0
        for column in self._amounts:
            amount = self._money(row, column) or 0
            if column == "debit" and amount < 0 and self._plain_debits and "(" not in row.cells[column]:
                doubt = "Other debits have no sign, so this could be a refund: drop its sign, or make it a credit."
                self.sheet.problem(row.number, column, doubt)
            is_out = column == "debit" or (column == "amount" and _goes_out(row.cells.get("direction", "")))
            total += -abs(amount) if is_out else amount
        if abs(total) > LARGEST_AMOUNT:
            self.sheet.problem(row.number, self._amounts[0], f"An amount can be at most {LARGEST_AMOUNT:,}.")
        return total

    def _money(self, row: Row, column: str) -> int | None:
        if column not in row.cells:
            return None
        text = self._figures.plain(row.cells[column], self.sheet.heading(column))
        if text.casefold() in NOTHING:
            return None
        try:
            return parse_money(text)
        except ValueError as error:
            self.sheet.problem(row.number, column, str(error))
            return None

    def _fill_in_days(self) -> None:
        """A blank date repeats the one above; those before the first take that."""
        day = next((item.day for item in self.items if item.day is not None), None)
        for item in self.items:
            day = item.day = day if item.day is None else item.day


def _enough(columns: Collection[str]) -> bool:
    return "date" in columns and any(column in columns for column in ("amount", "debit", "credit"))


def _goes_out(kind: str) -> bool:
    return kind.casefold() in _OUT
