"""The house rules of ship finance, after tbeard1999. The running costs are Classic Traveller's."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from campaigns.core.money import Credits
from campaigns.core.rules import check_rising, rule

PAYMENTS_A_YEAR = 12
MOST_PAYMENTS = 2400
# Of a charter, a lay-up or a private loan.
MOST_DAYS = 36_500

ROLL = {"section": "The monthly roll"}
RAIN = {"section": "Rainmaking"}
LOANS = {"section": "Mortgages and loans"}
VALUE = {"section": "Value and sale"}
COSTS = {"section": "Running costs of an itemised ship"}
JUMPS = {**COSTS, "used_if": "fleet.by_jump"}
PERCENT: dict[str, Any] = {"min_value": Decimal(0), "max_value": Decimal(100)}


@dataclass(frozen=True)
class TradeRow:
    up_to: int = rule("Totals up to")
    times_roi: int = rule("Times base ROI", min_value=-100, max_value=100)


@dataclass(frozen=True)
class BonusRow:
    under: int = rule("Age under", min_value=1)
    bonus: int = rule("Bonus", min_value=-10, max_value=10)


@dataclass(frozen=True)
class ValueRow:
    age: int = rule("Age", min_value=0, max_value=10_000)
    percent: Decimal = rule("Percent of the price", **PERCENT)


# Compared by identity, so that what follows from one set of rules can be cached.
@dataclass(frozen=True, eq=False)
class FinanceRules:
    crew_salaries: bool = rule(
        "PCs draw salaries", "Otherwise they work for shares, and the ship pays only NPCs."
    )

    roi_rate: Decimal = rule(
        "Base ROI, as a part of the price", min_value=Decimal(0), max_value=Decimal(1), style=ROLL
    )
    roi_rounding: Credits = rule("Base ROI is rounded to the nearest", min_value=1, style=ROLL)
    normal_table: list[TradeRow] = rule("Normal trade, 2d6", allow_empty=False, style=ROLL)
    risky_table: list[TradeRow] = rule("Risky trade, 1d6", allow_empty=False, style=ROLL)
    paid_off_bonuses: list[BonusRow] = rule("A ship with no mortgage adds to the normal roll", style=ROLL)

    rainmaking_skills: list[str] = rule(
        "Skills that help", "Admin, Bribery or Steward may suit your setting.", style=RAIN
    )
    jack_of_all_trades: bool = rule("Jack of All Trades helps, one level lower", style=RAIN)
    rainmaker_needs_skill: bool = rule("A rainmaker must have one of these skills", style=RAIN)
    rainmaking_target: int = rule("Succeeds on", min_value=2, max_value=40, style=RAIN)
    rainmaking_bonus: int = rule("Success adds to the ship's roll", min_value=0, max_value=10, style=RAIN)
    windfall_times_roi: int = rule("A natural 12 makes, times ROI", min_value=0, max_value=100, style=RAIN)
    blunder_times_roi: int = rule("A natural 2 loses, times ROI", min_value=0, max_value=100, style=RAIN)
    after_effect: int = rule("Either then moves the next rolls by", min_value=0, max_value=10, style=RAIN)
    after_effect_die: int = rule("Sides of the die for how many rolls", min_value=1, max_value=12, style=RAIN)

    usual_terms: Literal["standard", "flat"] = rule(
        "The usual mortgage", choices=[("standard", "Standard"), ("flat", "Flat-rate")], style=LOANS
    )
    financed_percent: Decimal = rule(
        "Standard: percent of the price financed", style=LOANS, min_value=Decimal(1), max_value=Decimal(100)
    )
    payment_divisor: int = rule("Standard: a payment is the price divided by", min_value=1, style=LOANS)
    payments: int = rule("Standard: payments", min_value=1, max_value=MOST_PAYMENTS, style=LOANS)
    yearly_interest: Decimal = rule("Standard: percent added to the balance a year", style=LOANS, **PERCENT)
    flat_percent: Decimal = rule(
        "Flat-rate: percent of the price a month",
        style=LOANS,
        min_value=Decimal("0.001"),
        max_value=Decimal(100),
    )
    flat_payments: int = rule("Flat-rate: payments", min_value=1, max_value=MOST_PAYMENTS, style=LOANS)
    payoff_penalty: bool = rule(
        "The balance falls only with each full year", "A penalty for paying off early.", style=LOANS
    )
    sponsor_percent: Decimal = rule(
        "A sponsor's percent of fares and freight",
        ours=True,
        style=LOANS,
        min_value=Decimal(0),
        max_value=Decimal(99),
    )
    loan_interest: Decimal = rule(
        "A private loan's usual interest",
        ours=True,
        style=LOANS,
        min_value=Decimal(0),
        max_value=Decimal(1000),
    )
    loan_days: int = rule(
        "A private loan's usual days", min_value=1, max_value=MOST_DAYS, ours=True, style=LOANS
    )

    values: list[ValueRow] = rule("A ship's value by age", allow_empty=False, style=VALUE)
    dealer_percent: Decimal = rule("A dealer pays 2d6 percent of the value, plus", style=VALUE, **PERCENT)
    broker_months_less: int = rule("A broker takes 2d6 months, less", min_value=-24, max_value=1, style=VALUE)
    broker_percent: Decimal = rule("A broker's percent of the profit", style=VALUE, **PERCENT)

    maintenance_percent: Decimal = rule("Maintenance a year, percent of the price", style=COSTS, **PERCENT)
    fuel_percent: Decimal = rule("Fuel for a parsec's jump, percent of the hull", style=JUMPS, **PERCENT)
    refined_fuel: Credits = rule("Refined fuel, a ton", max_value=10**9, style=JUMPS)
    unrefined_fuel: Credits = rule("Unrefined fuel, a ton", max_value=10**9, style=JUMPS)
    life_support: Credits = rule("Life support on a jump, each person awake", max_value=10**9, style=JUMPS)
    low_life_support: Credits = rule("The same, each low passenger", max_value=10**9, style=JUMPS)
    lane_fuel: Credits = rule("Fuel on a lane, a day", ours=True, max_value=10**9, style=COSTS)

    def __post_init__(self) -> None:
        check_rising([row.up_to for row in self.normal_table], "The normal trade table's totals")
        check_rising([row.up_to for row in self.risky_table], "The risky trade table's totals")
        check_rising([row.under for row in self.paid_off_bonuses], "The ages for the paid-off bonus")
        check_rising([row.age for row in self.values], "The ages in the table of values")
        if self.financed_percent * self.yearly_interest / 100 >= self.percent_repaid_a_year:
            raise ValueError(
                "A standard mortgage's payments would not cover its interest: lower the interest or the divisor."
            )

    @property
    def percent_repaid_a_year(self) -> Decimal:
        return Decimal(100 * PAYMENTS_A_YEAR) / self.payment_divisor
