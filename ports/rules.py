"""The week in port, after Chris P Wolf's Night Tripper. Every price here is in port credits."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, get_args

from campaigns.core.dice import DiceText
from campaigns.core.rules import rule

HIGHEST_RATING = 6

Rating = Literal["technology", "authority", "habitability", "population"]
MarketKind = Literal["supply", "average", "demand"]

REPAIRS = {"section": "Repairs"}
TASKS = {"section": "Opportunities and specialists"}
CARE = {"section": "Medical care"}
LOADS = {"section": "Trade in loads"}
IMPORTED = {"section": "Ratings of worlds from a sector file"}


def _figure(
    label: str,
    style: dict[str, str] | None = None,
    help_text: str = "",
    *,
    least: int = 0,
    most: int = 100,
    ours: bool = False,
) -> Any:
    return rule(label, help_text, ours=ours, min_value=least, max_value=most, style=style or {})


def _price(label: str, style: dict[str, str] | None = None, *, least: int = 0) -> Any:
    return _figure(label, style, "In port credits.", least=least, most=10_000)


_BANDS: dict[str, Any] = {
    "help_text": "The highest digit that gives each rating from 1 to 5.",
    "ours": True,
    "child_kwargs": {"min_value": 0, "max_value": 33},
    "style": IMPORTED,
}


@dataclass(frozen=True)
class LoadKind:
    name: str = rule("Goods", max_length=60)
    rating: Rating = rule("Goes by")
    low: MarketKind = rule("Low rating")
    middle: MarketKind = rule("Middling")
    high: MarketKind = rule("High")
    times: int = rule("Price times", min_value=1, max_value=100)


@dataclass(frozen=True)
class PortRules:
    docking: int = _price("Docking and resupply, a week")
    lodging: int = _price("Lodging for a PC, a week")
    week_days: int = _figure("Days in a port week", least=1)
    port_technology: int = _figure("A world has a port from Technology", least=1, most=HIGHEST_RATING)
    law_dice: DiceText = rule("Dice for the law", "It comes on a total at or under Authority.")

    point_cost: int = _price("A point of damage", REPAIRS)
    destroyed_cost: int = _price("More for a destroyed component", REPAIRS)
    damaged_core_cost: int = _price("A damaged core", REPAIRS)
    destroyed_core_cost: int = _price("A destroyed core", REPAIRS)
    repair_weeks: int = _figure("Weeks for all damage", REPAIRS)
    destroyed_weeks: int = _figure("Weeks more for each destroyed component", REPAIRS)
    core_name: str = rule("The core is called the", max_length=60, style=REPAIRS)
    components: list[str] = rule(
        "Components to suggest", ours=True, child_kwargs={"max_length": 60}, style=REPAIRS
    )

    throw_dice: DiceText = rule("Dice for a throw", style=TASKS)
    throw_target: int = _figure("A throw succeeds from", TASKS)
    impact_base: int = _figure("Impact is the total less", TASKS)
    highest_rank: int = _figure("A specialist's highest rank", TASKS, least=1, most=20)
    rank_wage: int = _price("A specialist's week, for each rank", TASKS)
    highest_multiplier: int = _figure("Dangerous work pays up to, times", TASKS, least=1)

    severity_weeks: int = _figure("Weeks for each Severity of the worst wound", CARE)
    ordinary_technology: int = _figure("A week less for each Technology above", CARE, most=HIGHEST_RATING)
    shortest_care: int = _figure("Fewest weeks of care", CARE, least=1)
    severity_cost: int = _price("Care, for each Severity", CARE)
    questions_authority: int = _figure("Violence brings questions from Authority", CARE, least=1)
    free_care: bool = rule("Care is free, unless a world says otherwise", ours=True, style=CARE)

    loads: bool = rule("Crews trade in loads", style=LOADS)
    supply_dice: int = _figure("Dice for goods in supply", LOADS, least=1, most=10)
    average_dice: int = _figure("Dice on average", LOADS, least=1, most=10)
    demand_dice: int = _figure("Dice for goods in demand", LOADS, least=1, most=10)
    low_rating: int = _figure("A rating is low up to", LOADS, most=HIGHEST_RATING)
    high_rating: int = _figure("A rating is high from", LOADS, least=1, most=HIGHEST_RATING + 1)
    return_days: int = _figure("A return is the same visit within, days", LOADS, most=1000)
    business_skill: str = rule("The skill that moves a price", max_length=60, style=LOADS)
    lowest_price: int = _price("It moves no price below", LOADS)
    goods: list[LoadKind] = rule("Goods", style=LOADS)

    technology_bands: list[int] = rule("Technology, from the tech digit", **_BANDS)
    authority_bands: list[int] = rule("Authority, from the law digit", **_BANDS)
    portless_classes: list[str] = rule(
        "Classes that mean no port", ours=True, child_kwargs={"max_length": 1}, style=IMPORTED
    )

    def __post_init__(self) -> None:
        for bands in (self.technology_bands, self.authority_bands):
            if len(bands) != HIGHEST_RATING - 1 or bands != sorted(bands):
                raise ValueError("The ratings of imported worlds each take five digits, in rising order.")
        if self.low_rating >= self.high_rating:
            raise ValueError("A low rating must be below a high one.")
        if len({goods.name.casefold() for goods in self.goods}) < len(self.goods):
            raise ValueError("Two kinds of goods have the same name.")


def ratings_used(rules: PortRules) -> tuple[Rating, ...]:
    """Habitability and Population matter only to the prices of loads."""
    return get_args(Rating) if rules.loads else ("technology", "authority")


def rating_from(digit: int | None, bands: Sequence[int]) -> int | None:
    return None if digit is None else bisect_left(bands, digit) + 1


def has_port(port_class: str | None, technology: int | None, rules: PortRules) -> bool | None:
    """A UWP's starport decides, and failing that Technology. None if the world has neither."""
    if port_class:
        return port_class not in map(str.upper, rules.portless_classes)
    return None if technology is None else technology >= rules.port_technology


class Harm(Protocol):
    points: int
    destroyed: bool
    core: bool


class Quote(NamedTuple):
    cost: int
    weeks: int


def repair_cost(harm: Harm, rules: PortRules) -> int:
    if harm.core:
        return rules.destroyed_core_cost if harm.destroyed else rules.damaged_core_cost
    return harm.points * rules.point_cost + harm.destroyed * rules.destroyed_cost


def quote_repairs(damage: Sequence[Harm], rules: PortRules) -> Quote:
    weeks = rules.repair_weeks + rules.destroyed_weeks * sum(harm.destroyed for harm in damage)
    return Quote(sum(repair_cost(harm, rules) for harm in damage), weeks)


def specialist_rank(total: int, rules: PortRules) -> int | None:
    """The best rank that a hiring throw finds; None if it fails."""
    if total < rules.throw_target:
        return None
    return max(1, min(rules.highest_rank, total - rules.impact_base))


def specialist_wage(rank: int, multiplier: int, rules: PortRules) -> int:
    return rank * rules.rank_wage * multiplier


def care_weeks(severities: Sequence[int], technology: int, rules: PortRules) -> int:
    """Weeks of care to mend every wound: the worst one sets the pace."""
    saved = max(0, technology - rules.ordinary_technology)
    return max(rules.shortest_care, max(severities) * rules.severity_weeks - saved)


def care_cost(severities: Sequence[int], rules: PortRules, *, free: bool) -> int:
    return 0 if free else sum(severities) * rules.severity_cost


def market_for(goods: LoadKind, rating: int, rules: PortRules) -> MarketKind:
    if rating <= rules.low_rating:
        return goods.low
    return goods.high if rating >= rules.high_rating else goods.middle


def is_core(component: str, rules: PortRules) -> bool:
    """By its name in this game, or plainly "core"."""
    return component.casefold() in (rules.core_name.casefold(), "core")


def price_dice(market: MarketKind, rules: PortRules) -> int:
    return {"supply": rules.supply_dice, "average": rules.average_dice, "demand": rules.demand_dice}[market]


def bargained_down(price: int, rank: int, rules: PortRules) -> int:
    return min(price, max(rules.lowest_price, price - rank))
