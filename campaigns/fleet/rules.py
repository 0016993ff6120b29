"""The arithmetic of crews and trips."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from campaigns.core.money import Credits, prorated, split
from campaigns.core.rules import rule

HOURS_A_DAY = 24
HIGHEST_SKILL = 20
HIGHEST_SOC = 33
LONGEST_TRIP = 36_500
WHOLE_SHIP = Decimal(100)
LEAST_SHARE = Decimal("0.0001")

JUMPS = {"section": "Days of travel", "used_if": "fleet.by_jump"}
PARSECS = {**JUMPS, "used_if": "fleet.by_parsec"}
MAIL = {"section": "The mail", "used_if": "fleet.mail_tons"}
PEOPLE = {"section": "Characters and their pay"}

_EXAMPLE_SKILLS = {
    "jump": {"Admin": 1, "Pilot": 2},
    "parsec": {"Business": 2, "Repair": 1},
    "lanes": {"Astrogation": 2, "Gunnery": 1},
}


@dataclass(frozen=True)
class PostRule:
    role: str = rule("Post", max_length=60)
    salary: Credits = rule("A month")
    skills: list[str] = rule("Skills that raise it")


@dataclass(frozen=True)
class FleetRules:
    travel: Literal["jump", "parsec", "lanes"] = rule(
        "Ships travel by",
        "A lane serves in any campaign.",
        choices=[
            ("jump", "Jump, within their rating"),
            ("parsec", "The parsec, any distance"),
            ("lanes", "Lanes"),
        ],
    )
    jump_days: int = rule("Days a jump", min_value=1, max_value=1000, style=JUMPS)
    parsec_days: int = rule("Days a parsec", min_value=1, max_value=1000, style=PARSECS)
    nearby_parsecs: int = rule(
        "Parsecs that count as nearby",
        "Where any distance can be travelled, the worlds this close are offered as destinations.",
        ours=True,
        min_value=1,
        max_value=10,
        style=PARSECS,
    )
    hold_unit: str = rule("The hold is measured by the", "Ton, or load.", max_length=20)
    mail_tons: int = rule("Room that the mail takes", "0 if ships carry no mail.", min_value=0, style=MAIL)
    mail_pay: Credits = rule("The mail pays, each trip", style=MAIL)
    bookkeeping: Literal["monthly_roll", "itemised"] = rule(
        "New ships keep their books by",
        choices=[("monthly_roll", "One roll a month"), ("itemised", "Every credit itemised")],
    )
    posts: list[PostRule] = rule("Salaries", style=PEOPLE)
    skill_raise: int = rule(
        "Percent more for each skill level above 1", min_value=0, max_value=1000, style=PEOPLE
    )
    pc_cash: Credits = rule(
        "Opening cash suggested for a PC", "About a year's living.", ours=True, style=PEOPLE
    )
    social_standing: bool = rule("Characters have a social standing", style=PEOPLE)

    @property
    def by_jump(self) -> bool:
        """Fuel, staterooms and classes of passage go with the jump drive; other games do without them."""
        return self.travel == "jump"

    @property
    def cabin(self) -> str:
        return "stateroom" if self.by_jump else "berth"

    @property
    def by_parsec(self) -> bool:
        return self.travel == "parsec"

    @property
    def skills_example(self) -> str:
        return write_skills(_EXAMPLE_SKILLS[self.travel], self)

    def post(self, role: str) -> PostRule | None:
        return self._posts_by_role.get(role.casefold())

    @cached_property
    def _posts_by_role(self) -> dict[str, PostRule]:
        return {post.role.casefold(): post for post in reversed(self.posts)}


def skill_level(skills: Mapping[str, int], names: Iterable[str]) -> int | None:
    """The best level among these skills, whatever their case; None if untrained in all of them."""
    wanted = {name.casefold() for name in names}
    return max((level for name, level in skills.items() if name.casefold() in wanted), default=None)


def monthly_salary(role: str, skills: Mapping[str, int], rules: FleetRules) -> int:
    post = rules.post(role)
    if post is None:
        return 0
    levels_above_one = max(0, (skill_level(skills, post.skills) or 0) - 1)
    return prorated(post.salary, 100 + rules.skill_raise * levels_above_one, 100)


def lane_days(hours: int, hyperdrive: Decimal | int) -> int:
    return max(1, math.ceil(hours * Decimal(hyperdrive) / HOURS_A_DAY))


def dividends(amount: int, percents: Sequence[Decimal]) -> list[int]:
    """What each share draws. The unheld part is one more share in the split, and is not paid out."""
    return split(amount, [*percents, WHOLE_SHIP - sum(percents)])[:-1]


def share_out(percent: Decimal, weights: Sequence[Decimal | int]) -> list[Decimal]:
    """A percentage of a ship divided in proportion, with nothing lost to rounding."""
    return [part * LEAST_SHARE for part in split(int(percent / LEAST_SHARE), weights)]


def as_percent(percent: Decimal) -> str:
    return f"{percent.normalize():f}%"


def parse_skills(text: str) -> list[tuple[str, int]]:
    """Skills typed as `Pilot-2, Broker 1; Admin (2), Jack-of-All-Trades`. One with no level is at 1."""
    skills = []
    for typed in filter(None, map(str.strip, re.split(r"[,;\n]|(?<=[0-9]) +(?=[^\W\d])", text))):
        typed = re.sub(r"(?<=[0-9])[).]{1,2}$", "", typed)
        name = typed.rstrip("0123456789")
        skills.append((name.rstrip(" -–—−:=+/("), int(typed[len(name) :][:9] or 1)))
    return skills


def write_skills(skills: Mapping[str, int], rules: FleetRules) -> str:
    """The hyphen of Pilot-2 is Traveller's own."""
    joint = "-" if rules.by_jump else " "
    return ", ".join(f"{name}{joint}{skills[name]}" for name in sorted(skills, key=str.casefold))
