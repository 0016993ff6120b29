"""The arithmetic of a month: the roll, rainmaking and wages. The close and the forecast both use it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from campaigns.core.dice import Modifier
from campaigns.core.money import prorated, rounded
from campaigns.fleet.rules import skill_level
from economy.finance.rules.house import PAYMENTS_A_YEAR, FinanceRules, TradeRow

NORMAL_DICE, RISKY_DICE, RAINMAKING_DICE = "2d6", "1d6", "2d6"
LOWEST, HIGHEST = 2, 12

# "roll" is pay that the monthly roll has already allowed for.
Payer = Literal["ship", "roll", "holder"]

_JACK = re.compile(r"jack\W*o(f\W*all)?\W*t(rades)?|joa?t", re.IGNORECASE)


@lru_cache(maxsize=1024)
def base_roi(price: int, rules: FinanceRules) -> int:
    """To the nearest thousand, or to the credit where that would give nothing."""
    exact = price * Fraction(rules.roi_rate)
    return rounded(exact / rules.roi_rounding) * rules.roi_rounding or rounded(exact)


def _times_roi(total: int, table: list[TradeRow]) -> int:
    return next((row for row in table if total <= row.up_to), table[-1]).times_roi


def normal_result(total: int, rules: FinanceRules) -> int:
    return _times_roi(min(max(total, LOWEST), HIGHEST), rules.normal_table)


def risky_result(face: int, rules: FinanceRules) -> int:
    return _times_roi(face, rules.risky_table)


def paid_off_bonus(age: int, rules: FinanceRules) -> int:
    return next((row.bonus for row in rules.paid_off_bonuses if age < row.under), 0)


class Trade(NamedTuple):
    """All that a month's roll depends on, apart from the dice and the after-effects."""

    risky: bool
    # For having no mortgage.
    bonus: int
    # Each rainmaker's.
    skills: tuple[int, ...]
    days: int
    month_days: int

    def chosen(self, *, risky: bool, skills: tuple[int, ...]) -> "Trade":
        """Plain normal trade, as the crew's choices leave it. Nothing modifies a risky roll."""
        if risky:
            return Trade(True, 0, (), self.days, self.month_days)
        return Trade(False, self.bonus, skills, self.days, self.month_days) if skills else self


class Rain(NamedTuple):
    """What a month's rainmaking came to, however many tried."""

    success: bool = False
    # How many later rolls a natural 12 will help, and a natural 2 hinder.
    good: int = 0
    bad: int = 0

    def joined(self, other: "Rain") -> "Rain":
        return Rain(self.success or other.success, max(self.good, other.good), max(self.bad, other.bad))

    def instead_of_roll(self, rules: FinanceRules) -> int | None:
        """The month's result in ROI, unless the month is rolled. A 12 and a 2 cancel."""
        if bool(self.good) == bool(self.bad):
            return None
        return rules.windfall_times_roi if self.good else -rules.blunder_times_roi


class AfterEffects(NamedTuple):
    """How many more normal rolls are helped, and how many hindered."""

    good: int = 0
    bad: int = 0

    def after(self, rain: Rain, *, rolled: bool) -> "AfterEffects":
        return AfterEffects(max(self.good - rolled, rain.good), max(self.bad - rolled, rain.bad))


def has_after_effect(natural: int) -> bool:
    return natural in (LOWEST, HIGHEST)


def after_effect_dice(rules: FinanceRules) -> str:
    return f"1d{rules.after_effect_die}"


def rain_from(natural: int, skill: int, lasts: int, rules: FinanceRules) -> Rain:
    """One rainmaker's attempt. `lasts` is the after-effect's die, if it has one."""
    if natural == HIGHEST:
        return Rain(success=True, good=lasts)
    if natural == LOWEST:
        return Rain(bad=lasts)
    return Rain(success=natural + skill >= rules.rainmaking_target)


def normal_modifiers(bonus: int, rain: Rain, effects: AfterEffects, rules: FinanceRules) -> list[Modifier]:
    modifiers = [Modifier("No mortgage", bonus)] if bonus else []
    if rain.success:
        modifiers.append(Modifier("Rainmaking", rules.rainmaking_bonus))
    if effects.good:
        modifiers.append(Modifier("A new customer", rules.after_effect))
    if effects.bad:
        modifiers.append(Modifier("An angry customer", -rules.after_effect))
    return modifiers


def rainmaking_skill(skills: Mapping[str, int], rules: FinanceRules) -> Modifier | None:
    """The best applicable skill, or None for someone who has none."""
    found = [
        Modifier(name, level)
        for name in rules.rainmaking_skills
        if (level := skill_level(skills, [name])) is not None
    ]
    if rules.jack_of_all_trades:
        found += [
            Modifier(name, level - 1) for name, level in skills.items() if level and _JACK.fullmatch(name)
        ]
    return max(found, key=lambda skill: skill.value, default=None)


def wage_payer(*, is_pc: bool, extra: bool, itemised: bool, rules: FinanceRules) -> Payer | None:
    """None for a PC who works for shares."""
    if extra:
        return "ship"
    if not rules.crew_salaries:
        return None if is_pc else "ship"
    return "ship" if itemised else "roll"


def maintenance(price: int, days: int, month_days: int, rules: FinanceRules) -> int:
    part, whole = rules.maintenance_percent.as_integer_ratio()
    return prorated(price, part * days, 100 * whole * PAYMENTS_A_YEAR * month_days)
