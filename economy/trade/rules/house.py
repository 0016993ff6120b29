"""The house rules of trade, after Greg Givler's system for MegaTraveller."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from campaigns.core.dice import DiceText
from campaigns.core.money import Credits
from campaigns.core.rules import check_rising, rule
from economy.trade.rules.figures import LARGEST_PRICE, LARGEST_RATE, check_throw, is_dash
from economy.trade.rules.goods import Good, GoodsTable, check_tables

PASSAGES = ("high", "middle", "low")
SIZES = ("major", "minor", "incidental")
MOST_LOTS = 100
HIGHEST_PERCENT = 10_000

_TRAFFIC = {"section": "How many passengers and lots"}
_PRICES = {"section": "The price tables"}
_GOODS = {"section": "The goods"}


def _cell(label: str) -> Any:
    return rule(label, allow_blank=True, default="", max_length=40)


def _modifier(label: str) -> Any:
    return rule(label, min_value=-100, max_value=100, style=_TRAFFIC)


def _skill(label: str) -> Any:
    return rule(label, max_length=60, allow_blank=True, style=_TRAFFIC)


def _percent(label: str) -> Any:
    return rule(label, min_value=1, max_value=HIGHEST_PERCENT, style=_PRICES)


@dataclass(frozen=True)
class TrafficRow:
    population: int = rule("Population", min_value=0, max_value=33)
    high: str = _cell("High")
    middle: str = _cell("Middle")
    low: str = _cell("Low")
    major: str = _cell("Major")
    minor: str = _cell("Minor")
    incidental: str = _cell("Incidental")

    def __post_init__(self) -> None:
        for column in (*PASSAGES, *SIZES):
            if not is_dash(cell := getattr(self, column)):
                check_throw(cell, f"Population {self.population}, {column}")


@dataclass(frozen=True)
class DistanceRow:
    parsecs: int = rule("From so many parsecs", min_value=0)
    multiplier: Decimal = rule("Multiplier", min_value=Decimal(0), max_value=Decimal(100))


@dataclass(frozen=True)
class PriceRow:
    total: int = rule("Total", min_value=-100, max_value=100)
    purchase: int = _percent("Purchase, %")
    sale: int = _percent("Sale, %")


@dataclass(frozen=True)
class TradeRules:
    high_fare: Credits = rule("High passage", max_value=LARGEST_PRICE)
    middle_fare: Credits = rule("Middle passage", max_value=LARGEST_PRICE)
    low_fare: Credits = rule("Low passage", max_value=LARGEST_PRICE)
    freight_rate: Credits = rule("Freight, a ton", max_value=LARGEST_RATE)
    market_days: int = rule("Days that a search or an offer stands", min_value=1, max_value=1000)
    lots_for_sale: int = rule(
        "Lots for sale in a search",
        "With many more, speculation soon pays for the ship.",
        ours=True,
        min_value=0,
        max_value=3 * MOST_LOTS,
    )
    broker_lots: int = rule(
        "Lots for sale in a broker's second look", ours=True, min_value=0, max_value=3 * MOST_LOTS
    )
    part_lots: bool = rule("Part of a lot can be bought", ours=True)
    own_lot_sizes: bool = rule("A lot for sale is sized by its goods' own dice")
    tech_on_purchase: bool = rule("The difference in tech level counts on a purchase, as on a sale")
    extended_prices: bool = rule("Prices run on past the ends of their tables")
    distance_pricing: bool = rule("Fares and freight scale with distance")
    distance_multipliers: list[DistanceRow] = rule(
        "Multipliers", ours=True, allow_empty=False, style={"section": "Scaling with distance"}
    )

    traffic: list[TrafficRow] = rule(
        "Passengers and lots, by the population of the port",
        "A dash is none, whatever the modifiers. The last row serves for any higher population.",
        allow_empty=False,
        style=_TRAFFIC,
    )
    small_population: int = _modifier("A small destination has a population up to")
    small_modifier: int = _modifier("Modifier for a small destination")
    large_population: int = _modifier("A large destination has a population from")
    large_modifier: int = _modifier("Modifier for a large destination")
    amber_modifier: int = _modifier("Modifier on passengers for an amber zone")
    red_modifier: int = _modifier("Modifier on high passengers for a red zone")
    high_skill: str = _skill("Skill that finds high passengers")
    middle_skill: str = _skill("Skill that finds middle passengers")
    low_skill: str = _skill("Skill that finds low passengers")
    minor_skill: str = _skill("Skill that finds minor lots")
    broker_skill: str = _skill("Skill that gives a second look")
    major_tons: DiceText = rule("Tons in a major lot", max_length=40, style=_TRAFFIC)
    minor_tons: DiceText = rule("Tons in a minor lot", max_length=40, style=_TRAFFIC)
    incidental_tons: DiceText = rule("Tons in an incidental lot", ours=True, max_length=40, style=_TRAFFIC)

    prices: list[PriceRow] = rule("Percent of base value, on 2D", allow_empty=False, style=_PRICES)
    extended_step: int = _percent("Extended: percent a row")
    extended_lowest: int = _percent("Extended: lowest percent")
    extended_highest_purchase: int = _percent("Extended: highest purchase")
    extended_highest_sale: int = _percent("Extended: highest sale")

    goods_tables: list[GoodsTable] = rule(
        "Goods tables",
        "A world rolls on the first table that serves one of its trade codes, or else on one that names none.",
        style=_GOODS,
    )
    goods: list[Good] = rule(
        "Goods",
        "A row also stands for the rolls up to the next one. Modifiers are percentages: As -40, In +10. "
        "A flag may have a throw of 2D: corrosive 10+. The transport cost is a ton a week; a transport price "
        "replaces the freight rate. Only the three ores, 11 to 21, are the source's.",
        ours=True,
        style={**_GOODS, "needs": "name"},
    )

    def __post_init__(self) -> None:
        check_rising([row.population for row in self.traffic], "The populations")
        check_rising([row.parsecs for row in self.distance_multipliers], "The parsecs")
        check_rising([row.total for row in self.prices], "The totals of the price table")
        for size in SIZES:
            check_throw(self.lot_dice(size), f"Tons in a {size} lot")
        check_tables(self.goods_tables, self.goods)

    def lot_dice(self, size: str) -> str:
        return str(getattr(self, f"{size}_tons"))

    def skill_for(self, column: str) -> str:
        return str(getattr(self, f"{column}_skill", ""))
