"""The goods tables. Every cell is plain text or a figure, so that they fit a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from campaigns.core.dice import DiceText, Modifier
from campaigns.core.money import Credits
from campaigns.core.rules import rule
from campaigns.worlds.uwp import TRADE_CODES
from economy.trade.rules.figures import LARGEST_PRICE, LARGEST_RATE, check_throw, is_dash

PERCENT_A_ROW = 10
MOST_TABLES = 10
MOST_FLAGS = 10

_MODIFIER = re.compile(r"([a-z]{2}) ?[=:]? ?([-+]?) ?([0-9]{1,3})(?![0-9]) ?%?[ ,;.]*")
_FLAG = re.compile(r"(.*?)[ :=–—-]*([0-9]+) ?\+")


class Flag(NamedTuple):
    name: str
    # What 2D must reach; None for a flag that the goods always have.
    throw: int | None


def _text(label: str, size: int, max_length: int = 200) -> Any:
    return rule(label, allow_blank=True, default="", max_length=max_length, style={"size": size})


def _check_codes(codes: Iterable[str], where: str = "") -> None:
    for code in codes:
        if code not in TRADE_CODES:
            raise ValueError(f"{where}“{code}” is not a trade code. They are {', '.join(TRADE_CODES)}.")


@dataclass(frozen=True)
class GoodsTable:
    name: str = rule("Table", max_length=60, style={"size": 20})
    codes: str = _text("Trade codes that it serves", 30)

    def __post_init__(self) -> None:
        _check_codes(self.served, f"{self.name}: ")

    @property
    def served(self) -> list[str]:
        return [] if is_dash(self.codes) else re.findall(r"[^\s,;]+", self.codes.title())


@dataclass(frozen=True)
class Good:
    table: str = rule("Table", max_length=60, style={"size": 12})
    d66: int = rule("d66", style={"size": 2})
    name: str = rule("Goods", max_length=80, style={"size": 20})
    value: Credits = rule("A ton", min_value=1, max_value=LARGEST_PRICE, style={"size": 8})
    purchase: str = _text("Purchase", 27)
    resale: str = _text("Resale", 28)
    flags: str = _text("Flags", 24)
    own_lot: DiceText = rule("Own lot", default="1D+5", max_length=40, style={"size": 6})
    market: str = _text("Market", 11, max_length=60)
    transport_cost: Credits = rule("Transport cost", default=0, max_value=LARGEST_RATE, style={"size": 6})
    transport_price: Credits | None = rule(
        "Transport price", default=None, max_value=LARGEST_RATE, style={"size": 6}
    )

    def __post_init__(self) -> None:
        if not re.fullmatch("[1-6]{2}", str(self.d66)):
            raise ValueError(f"{self.name}: a d66 is two digits from 1 to 6, so it cannot show {self.d66}.")
        if self.value < 1:
            raise ValueError(f"{self.name}: a ton must be worth something.")
        check_throw(self.own_lot, self.name)
        try:
            parse_modifiers(self.purchase), parse_modifiers(self.resale), parse_flags(self.flags)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from error


@lru_cache(maxsize=4096)
def parse_modifiers(text: str) -> tuple[tuple[str, int], ...]:
    """Trade codes with their percentages, from `As -40, In +10` or `As = -40%; IN = 10%`."""
    if is_dash(text):
        return ()
    typed = " ".join(text.lower().translate(str.maketrans("−–—", "---")).split())
    if _MODIFIER.sub("", typed):
        raise ValueError(f"“{text}” is not a list of modifiers. Write it like As -40, In +10.")
    found = tuple((code.title(), int(sign + size)) for code, sign, size in _MODIFIER.findall(typed))
    _check_codes(code for code, _ in found)
    if any(percent % PERCENT_A_ROW for _, percent in found):
        raise ValueError(f"“{text}” must go in steps of {PERCENT_A_ROW}%, each a row of the price table.")
    return found


def parse_flags(text: str) -> list[Flag]:
    """From `corrosive 10+, needs shielding`."""
    flags = []
    for typed in (part.strip() for part in re.split("[,;\n]", text) if not is_dash(part)):
        thrown = _FLAG.fullmatch(typed)
        if thrown and not (thrown[1] and 2 <= int(thrown[2]) <= 12):
            raise ValueError(f"“{typed}” is not a flag with a throw of 2D. Write it like corrosive 10+.")
        flags.append(Flag(thrown[1], int(thrown[2])) if thrown else Flag(typed, None))
    if len(flags) > MOST_FLAGS:
        raise ValueError(f"Goods can have at most {MOST_FLAGS} flags.")
    return flags


def modifiers_on(codes: Sequence[str], text: str) -> list[Modifier]:
    """Those of the goods' modifiers that a world's trade codes bring into play, as rows of a price table."""
    return [
        Modifier(TRADE_CODES[code], percent // PERCENT_A_ROW)
        for code, percent in parse_modifiers(text)
        if code in codes
    ]


def check_tables(tables: Sequence[GoodsTable], goods: Sequence[Good]) -> None:
    if len(tables) > MOST_TABLES:
        raise ValueError(f"There can be at most {MOST_TABLES} goods tables.")
    names = Counter(table.name.casefold() for table in tables)
    rows = Counter((good.table.casefold(), good.d66) for good in goods)
    for good in goods:
        if good.table.casefold() not in names:
            raise ValueError(f"{good.name} is in the table “{good.table}”: add that to the goods tables.")
        if rows[good.table.casefold(), good.d66] > 1:
            raise ValueError(f"The table “{good.table}” has two rows for {good.d66}.")
    for table in tables:
        if names[table.name.casefold()] > 1:
            raise ValueError(f"Two goods tables are called “{table.name}”.")


def goods_sold_on(codes: Sequence[str], tables: Sequence[GoodsTable], goods: Sequence[Good]) -> list[Good]:
    """The rows of the first table that serves one of these codes, or else of the first that names none."""
    serving = [table for table in tables if set(codes).intersection(table.served)]
    for table in serving + [table for table in tables if not table.served]:
        if rows := [good for good in goods if good.table.casefold() == table.name.casefold()]:
            return sorted(rows, key=lambda good: good.d66)
    return []


def good_for(d66: int, rows: Sequence[Good]) -> Good:
    """A row also stands for the rolls up to the next one, so a table needs no more rows than it has goods."""
    return next((good for good in reversed(rows) if good.d66 <= d66), rows[0])


def good_named(name: str, goods: Sequence[Good]) -> Good | None:
    words = name.casefold().split()
    return next((good for good in goods if good.name.casefold().split() == words), None)
