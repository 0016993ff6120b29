"""Mortgages, and what a ship is worth."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from campaigns.core.money import percent_of, prorated, rounded
from economy.finance.rules.house import PAYMENTS_A_YEAR, FinanceRules

# Places enough that a part payoff lowers the largest balance by exactly what was paid.
AHEAD_PLACES = 20

Curve = Sequence[tuple[int, Decimal]]


def along(curve: Curve, x: Decimal | int) -> Decimal:
    """Read a curve between its points; beyond either end it holds."""
    after = bisect_left(curve, x, key=lambda point: point[0])
    if after in (0, len(curve)):
        return curve[min(after, len(curve) - 1)][1]
    (x0, y0), (x1, y1) = curve[after - 1], curve[after]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


@dataclass(frozen=True)
class Schedule:
    payment: int
    count: int
    # What the lender puts toward the price.
    financed: int
    # The balance after so many payments; it never rises.
    balances: Curve
    # Whether the balance is quoted as of the last full year.
    by_full_years: bool = False

    def payments_to_reach(self, balance: int) -> Decimal:
        after = next(index for index, (_, left) in enumerate(self.balances) if left < balance)
        (x0, y0), (x1, y1) = self.balances[after - 1], self.balances[after]
        return x0 + (x1 - x0) * (y0 - balance) / (y0 - y1)


def standard_payment(price: int, rules: FinanceRules) -> int:
    return prorated(price, 1, rules.payment_divisor)


@lru_cache(maxsize=512)
def standard_schedule(price: int, rules: FinanceRules) -> Schedule:
    balances, percent = [], rules.financed_percent
    for made in range(0, rules.payments, PAYMENTS_A_YEAR):
        balances.append((made, price * percent / 100))
        percent = max(Decimal(0), percent * (1 + rules.yearly_interest / 100) - rules.percent_repaid_a_year)
    return Schedule(
        standard_payment(price, rules),
        rules.payments,
        percent_of(price, rules.financed_percent),
        [*balances, (rules.payments, Decimal(0))],
        rules.payoff_penalty,
    )


@lru_cache(maxsize=512)
def own_schedule(
    price: int, down_percent: Decimal, rate: Decimal, years: int, rules: FinanceRules
) -> Schedule:
    """Level payments, with a twelfth of the yearly rate charged each month."""
    count, financed = years * PAYMENTS_A_YEAR, price - percent_of(price, down_percent)
    growth = 1 + rate / (100 * PAYMENTS_A_YEAR)
    # What a credit a month is worth today, by the months left. Summed from the end, it loses no digits.
    worth = [Decimal(0)]
    for _ in range(count):
        worth.append((worth[-1] + 1) / growth)
    payment = financed / worth[count]
    balances = [(made, payment * worth[count - made]) for made in range(count + 1)]
    return Schedule(rounded(payment), count, financed, balances, rules.payoff_penalty)


@lru_cache(maxsize=512)
def flat_schedule(price: int, rules: FinanceRules) -> Schedule:
    """Night Tripper's loan: it covers the whole price, and its balance is the payments left."""
    payment, count = math.ceil(price * Fraction(rules.flat_percent) / 100), rules.flat_payments
    return Schedule(payment, count, price, [(0, Decimal(payment * count)), (count, Decimal(0))])


class Debt(NamedTuple):
    """How far through its schedule a mortgage is."""

    schedule: Schedule
    made: int = 0
    # The payments that part payoffs have cut from the term.
    ahead: Decimal = Decimal(0)
    missed: int = 0

    @property
    def left(self) -> int:
        return max(0, self.schedule.count - self.made - int(self.ahead))

    @property
    def balance(self) -> int:
        return rounded(along(self.schedule.balances, self._quoted_at + self.ahead)) if self.left else 0

    @property
    def next_payment(self) -> int:
        return self.schedule.payment if self.left > 1 else self._cost_of(1)

    @property
    def arrears(self) -> int:
        return self._cost_of(self.missed)

    @property
    def to_clear(self) -> int:
        """What ends it today: the arrears, and the balance that they leave."""
        return self.arrears + self.caught_up().balance

    def paid(self) -> "Debt":
        return Debt(self.schedule, self.made + 1, self.ahead, min(self.missed, self.left - 1))

    def skipped(self) -> "Debt":
        return self._replace(missed=min(self.missed + 1, self.left))

    def caught_up(self) -> "Debt":
        return self._replace(made=self.made + min(self.missed, self.left), missed=0)

    def reduced_by(self, amount: int) -> "Debt":
        """After paying off less than the balance: the payment stays, and the term shortens."""
        ahead = self.schedule.payments_to_reach(self.balance - amount) - self._quoted_at
        return self._replace(ahead=round(ahead, AHEAD_PLACES))

    @property
    def _quoted_at(self) -> int:
        return self.made - self.made % PAYMENTS_A_YEAR if self.schedule.by_full_years else self.made

    def _cost_of(self, payments: int) -> int:
        # After a part payoff the last payment is only what remains.
        remaining = max(Decimal(0), self.schedule.count - self.made - self.ahead)
        return rounded(self.schedule.payment * min(Decimal(payments), remaining))


def value(price: int, age: Fraction | int, markdown: Decimal, rules: FinanceRules) -> int:
    percent = along(_values(rules), Decimal(age.numerator) / age.denominator)
    return percent_of(price, percent * (100 - markdown) / 100)


@lru_cache(maxsize=64)
def _values(rules: FinanceRules) -> Curve:
    return [(row.age, row.percent) for row in rules.values]


def brokers_fee(value: int, owed: int, rules: FinanceRules) -> int:
    return percent_of(max(0, value - owed), rules.broker_percent)
