"""What the market's actions share."""

from typing import Any

from campaigns.core.dice import Roll, as_shown
from campaigns.core.turn import Turn
from campaigns.fleet.models import Ship
from economy.trade.models import Tally
from economy.trade.rules import prices
from economy.trade.rules.goods import Good
from economy.trade.rules.house import TradeRules

# The ledger's category for what a cargo costs to carry.
TRANSPORT = "cargo transport"


def tally_of(turn: Turn, ship: Ship) -> Tally:
    return turn.one_or_new(Tally, ship=ship)


def next_deal(turn: Turn, ship: Ship) -> str:
    """The path for the rolls of a purchase or an offer."""
    tally = tally_of(turn, ship)
    tally.deals += 1
    return f"deal{tally.deals}"


def last_day_standing(turn: Turn) -> int:
    return turn.day + turn.rules(TradeRules).market_days - 1


def read_price(turn: Turn, side: prices.Side, good: Good, roll: Roll) -> int:
    house = turn.rules(TradeRules)
    price = prices.price(side, good, roll.total, house)
    roll.outcome = f"{prices.percent(side, roll.total, house)}%, {turn.money(price)} a ton"
    return price


def kept(roll: Roll) -> dict[str, Any]:
    return as_shown(roll.as_data())
