"""Hauling for hire, after the Space Trucking rules of Lightspeed D6."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, TypeVar

from campaigns.core.dice import DiceText, parse_dice
from campaigns.core.money import Credits, prorated
from campaigns.core.rules import check_rising, rule
from hauling.complications import CHOICES, Kind

StarportClass = Literal["none", "landing_field", "limited", "standard", "stellar", "imperial"]
NO_BOARD = "none"
CLASSES_WITH_A_BOARD = [
    ("landing_field", "Landing field"),
    ("limited", "Limited"),
    ("standard", "Standard"),
    ("stellar", "Stellar"),
    ("imperial", "Imperial"),
]
STARPORT_CLASSES = [(NO_BOARD, "No load board"), *CLASSES_WITH_A_BOARD]

MOST_JOBS = 50
MOST_TONS = 10**6
MOST_DAYS = 36_500
MOST_FRICTION = 20
# Low enough that no bonus can carry it past the ledger's largest amount, since the clock must never refuse.
MOST_PAY = 10**13

_BONUS: dict[str, Any] = {"min_value": -20, "max_value": 20}
_DAYS: dict[str, Any] = {"min_value": 1, "max_value": 1000}
_FACE: dict[str, Any] = {"min_value": 1, "max_value": 1000}
_PERCENT: dict[str, Any] = {"min_value": 0, "max_value": 1000}
_SCALE: dict[str, Any] = {"min_value": Decimal("0.0001"), "max_value": Decimal(10**6)}
BOARD = {"section": "The board"}
JOBS = {"section": "The jobs"}
GOODS = {"section": "Goods and collateral"}
TIME = {"section": "Time and distance"}
TROUBLE = {"section": "Complications"}


@dataclass(frozen=True)
class PortBonus:
    landing_field: int = rule("Landing field", ours=True, **_BONUS)
    limited: int = rule("Limited", ours=True, **_BONUS)
    standard: int = rule("Standard", **_BONUS)
    stellar: int = rule("Stellar", **_BONUS)
    imperial: int = rule("Imperial", ours=True, **_BONUS)


@dataclass(frozen=True)
class StarportRow:
    letter: str = rule("Starport", max_length=1)
    starport_class: StarportClass = rule("Class", choices=STARPORT_CLASSES)


@dataclass(frozen=True)
class JobRow:
    up_to: int = rule("Totals up to")
    size: str = rule("Size", max_length=30)
    tons: DiceText = rule("Tons")
    rate: Credits = rule("A ton a day", max_value=10**9)


@dataclass(frozen=True)
class AccessorialRow:
    up_to: int = rule("Faces up to", **_FACE)
    name: str = rule("Accessorial", max_length=60)


@dataclass(frozen=True)
class Goods:
    name: str = rule("Goods", max_length=100)
    value: Credits = rule("Value a ton", max_value=10**9)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class ComplicationRow:
    up_to: int = rule("Faces up to", **_FACE)
    kind: Kind = rule("Complication", choices=CHOICES)


@dataclass(frozen=True)
class HaulingRules:
    pay_scale: Decimal = rule(
        "Pay is multiplied by", "To suit the campaign's prices; the source pays ×1.", ours=True, **_SCALE
    )
    friction: int = rule(
        "Friction",
        "For a world that has none of its own. Each point less means about one job more on a board, and better ones.",
        ours=True,
        min_value=0,
        max_value=MOST_FRICTION,
    )
    early_percent: int = rule("Percent more for each day early", ours=True, **_PERCENT)
    most_early_percent: int = rule("Percent more at most", ours=True, **_PERCENT)
    late_percent: int = rule("Percent less for each day late", ours=True, min_value=0, max_value=100)
    refund_docking: bool = rule("Shippers refund docking fees")

    jobs_dice: DiceText = rule("Jobs found", "Plus the port's modifier.", style=BOARD)
    board_days: int = rule("Days that a board stands", style=BOARD, **_DAYS)
    search_days: int = rule("Days between searches", style=BOARD, **_DAYS)
    repeat_friction: int = rule("Friction for each repeat", min_value=0, max_value=MOST_FRICTION, style=BOARD)
    away_days: int = rule("Days away that clear it", style=BOARD, **_DAYS)
    port_bonus: PortBonus = rule("Bonus by class of port", style=BOARD)
    starports: list[StarportRow] = rule(
        "Class of port by starport letter",
        "For worlds imported with one. A letter that is not listed has no board.",
        ours=True,
        style=BOARD,
    )

    job_dice: DiceText = rule("Size and rate", "Plus the port's modifier.", style=JOBS)
    special_percent: int = rule("Percent more for a special job", style=JOBS, **_PERCENT)
    smuggling: list[int] = rule(
        "Smuggling multiplies pay by", child_kwargs={"min_value": 1, "max_value": 100}, style=JOBS
    )
    job_table: list[JobRow] = rule(
        "Size and rate, by total", "A total beyond the last row is special.", allow_empty=False, style=JOBS
    )
    accessorials: list[AccessorialRow] = rule(
        "Accessorials", "The last row gives the die its sides.", allow_empty=False, style=JOBS
    )

    collateral_dice: DiceText = rule("Collateral, in percent of the value", style=GOODS)
    goods_scale: Decimal = rule("The values below are multiplied by", ours=True, style=GOODS, **_SCALE)
    goods: list[Goods] = rule(
        "Cargo list", "For a world that has none of its own.", ours=True, allow_empty=False, style=GOODS
    )

    load_days: int = rule("Days to load", min_value=0, max_value=1000, style=TIME)
    unload_days: int = rule("Days to unload", style=TIME, **_DAYS)
    hyperdrive: Decimal = rule(
        "Lanes are reckoned at hyperdrive", min_value=Decimal("0.01"), max_value=Decimal(100), style=TIME
    )
    reach_jumps: int = rule(
        "On a hex map, jobs go this many jumps", ours=True, min_value=1, max_value=6, style=TIME
    )
    reach_days: int = rule("Or, by the parsec, this many days", ours=True, style=TIME, **_DAYS)

    trouble_dice: DiceText = rule("On taking a job, roll", style=TROUBLE)
    trouble_up_to: int = rule("A complication comes on totals up to", style=TROUBLE)
    mend_target: int = rule("Target to mend a hyperdrive", min_value=0, style=TROUBLE)
    mend_dice: DiceText = rule("Hours to mend it", style=TROUBLE)
    delay_days: int = rule("Days that a delay takes", ours=True, style=TROUBLE, **_DAYS)
    complications: list[ComplicationRow] = rule(
        "Complications", "The last row gives the die its sides.", allow_empty=False, style=TROUBLE
    )

    def __post_init__(self) -> None:
        check_rising([row.up_to for row in self.job_table], "The totals for size and rate")
        check_rising([row.up_to for row in self.accessorials], "The totals for accessorials")
        check_rising([row.up_to for row in self.complications], "The totals for complications")
        for row in self.job_table:
            _check_span(row.tons, "tons", 1, MOST_TONS)
        _check_span(self.collateral_dice, "collateral", 0, 1000)

    @cached_property
    def class_by_letter(self) -> dict[str, str]:
        return {row.letter.upper(): row.starport_class for row in reversed(self.starports)}


Row = TypeVar("Row", JobRow, AccessorialRow, ComplicationRow)


def _check_span(text: str, what: str, lowest: int, highest: int) -> None:
    least, most = parse_dice(text).ends
    if least < lowest or most > highest:
        raise ValueError(f"The dice for {what} must give from {lowest} to {highest:,}, and {text} does not.")


def row_for(total: int, table: Sequence[Row]) -> Row:
    """A total beyond either end of the table reads as that end."""
    return next((row for row in table if total <= row.up_to), table[-1])


def die_for(table: Sequence[Row]) -> str:
    return f"1d{table[-1].up_to}"


def is_special(total: int, rules: HaulingRules) -> bool:
    return total > rules.job_table[-1].up_to


def class_of_port(own: str | None, letter: str | None, rules: HaulingRules) -> str | None:
    """The class that the referee gave a world, or else that of its UWP's starport, if it has one."""
    if own or not letter:
        return own
    return rules.class_by_letter.get(letter, NO_BOARD)


def job_days(trip_days: int, rules: HaulingRules) -> int:
    return rules.load_days + trip_days + rules.unload_days


def honest_pay(tons: int, rate: int, days: int, *, special: bool, rules: HaulingRules) -> Decimal:
    """Unrounded, so that smuggling can multiply it first."""
    return tons * rate * days * rules.pay_scale * (100 + special * rules.special_percent) / 100


def collateral(tons: int, value: int, percent: int) -> int:
    return prorated(tons * value, percent, 100)


def percent_earned(days_late: int, rules: HaulingRules) -> int:
    """Early days count below zero."""
    if days_late < 0:
        return 100 + min(-days_late * rules.early_percent, rules.most_early_percent)
    return max(0, 100 - days_late * rules.late_percent)


def midway(departure_day: int, arrival_day: int) -> int:
    """Always before the arrival: on a trip of one day, it is the day of departure."""
    return (departure_day + arrival_day) // 2
