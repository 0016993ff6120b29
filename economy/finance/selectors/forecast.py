"""Where a ship's cash is heading. It never touches the campaign's dice."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from campaigns.core.game import Game
from campaigns.core.money import prorated
from campaigns.core.refusal import Refusal
from campaigns.fleet import selectors as fleet
from campaigns.fleet.hooks import Trip
from campaigns.fleet.models import Character, CrewPost, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.stowage import require_in_service
from campaigns.ledger import schedule
from economy.finance.models import Table
from economy.finance.rules import month as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.selectors import periods, ships, trips
from economy.finance.selectors.plan import Choice, Plan

USUAL_MONTHS = 12
MOST_MONTHS = 120
MOST_RAINMAKERS_COMPARED = 4


class Close(NamedTuple):
    day: int
    mean: int
    p10: int
    p50: int
    p90: int
    broke: float


class Bill(NamedTuple):
    label: str
    amount: int


@dataclass(frozen=True)
class Forecast:
    cash: int
    months: list[Close]
    # Whether any of those months has a roll. If none has, the cash is certain, short of takings.
    rolled: bool
    runs_out: int | None
    # For an itemised ship: an ordinary month's, and the takings that would meet them.
    bills: list[Bill]
    break_even: int | None
    jump_cost: int | None


def forecast(
    game: Game,
    ship: Ship,
    *,
    months: int = USUAL_MONTHS,
    table: str | None = None,
    rainmaker: Character | None = None,
    rainmaking: bool = True,
) -> Forecast:
    """The exact odds of a ship's cash at each coming close, as things stand or with another table or rainmaker."""
    from economy.finance.rules import odds

    require_in_service(ship)
    makers = [rainmakers_post(game, ship, rainmaker)] if rainmaker else None
    course = Plan(game, ship, months).followed(Choice(table, makers if rainmaking else []))
    outlooks = odds.outlooks(course.months, *_stakes(game, ship))
    rolled = any(trade for trade, _ in course.months)
    bills = monthly_bills(game, ship) if ship.itemised else []
    return Forecast(
        cash=game.cash(ship),
        months=[Close(day, *outlook) for day, outlook in zip(course.last_days, outlooks, strict=True)],
        rolled=rolled,
        runs_out=None if rolled else course.runs_out,
        bills=bills,
        break_even=_break_even(game, ship, bills) if ship.itemised else None,
        jump_cost=_jump_cost(game, ship) if ship.itemised else None,
    )


def _stakes(game: Game, ship: Ship) -> tuple[int, rules.AfterEffects, FinanceRules]:
    house = game.rules(FinanceRules)
    return rules.base_roi(ship.price, house), ships.books(game, ship).after_effects, house


def rainmakers_post(game: Game, ship: Ship, character: Character) -> CrewPost:
    post = fleet.post_of(game, character)
    if post is None or post.ship != ship:
        raise Refusal(f"{character} is not of the crew of {ship}.", field="character")
    if reason := periods.why_no_rain(game, character):
        raise Refusal(reason, field="character")
    return post


def likeliest_rainmakers(game: Game, ship: Ship) -> list[CrewPost]:
    """Those who could make rain: the most skilled first, and then the cheapest to replace."""
    able = [post for post in fleet.crew(game, ship) if not periods.why_no_rain(game, post.character)]
    return sorted(
        able, key=lambda post: (-periods.skill(game, post.character), periods.stand_in_pay(game, post))
    )


def monthly_bills(game: Game, ship: Ship) -> list[Bill]:
    """What an itemised ship owes for a whole month, on its present terms."""
    house, debt = game.rules(FinanceRules), ships.debt_of(game, ship)
    salaries = sum(
        fleet.monthly_pay(game, post)
        for post in fleet.crew(game, ship)
        if post.paid_by == ships.FINANCE and periods.payer(game, post, itemised=True)
    )
    bills = [
        Bill("Mortgage", debt.next_payment if debt and not ships.books(game, ship).sponsor else 0),
        Bill("Salaries", salaries),
        Bill("Maintenance", rules.maintenance(ship.price, 1, 1, house)),
        Bill("Recurring entries", _recurring_bills(game, ship)),
    ]
    return [bill for bill in bills if bill.amount]


def _recurring_bills(game: Game, ship: Ship) -> int:
    """What they take out in the coming year, spread over its months."""
    calendar = game.calendar
    repeats = schedule.flows(game, ship, game.day + calendar.year_days - 1)
    return prorated(sum(-amount for _, amount, _ in repeats if amount < 0), 1, len(calendar.month_lengths))


def _break_even(game: Game, ship: Ship, bills: list[Bill]) -> int:
    taken = game.rules(FinanceRules).sponsor_percent if ships.books(game, ship).sponsor else 0
    part, whole = (100 - taken).as_integer_ratio()
    return math.ceil(Fraction(sum(bill.amount for bill in bills) * 100 * whole, part))


def _jump_cost(game: Game, ship: Ship) -> int | None:
    house = game.rules(FleetRules)
    if house.travel != "jump":
        return None
    return sum(cost.amount for cost in trips.costs(game, ship, Trip("jump", None, None, house.jump_days, 1)))


@dataclass(frozen=True)
class Alternative:
    label: str
    table: str
    rainmaker: Character | None
    # At the last of the months.
    close: Close


def alternatives(
    game: Game, ship: Ship, *, months: int = USUAL_MONTHS, **paging: object
) -> list[Alternative]:
    """Normal trade alone, with each of the crew's likeliest rainmakers, and risky trade, side by side."""
    from economy.finance.rules import odds

    if ship.itemised and not ship.next_bookkeeping:
        return []
    require_in_service(ship)
    plan = Plan(game, ship, months)

    def weighed(label: str, table: str, *makers: CrewPost) -> Alternative:
        course = plan.followed(Choice(table, makers))
        close = Close(course.last_days[-1], *odds.last_outlook(course.months, *_stakes(game, ship)))
        return Alternative(label, table, makers[0].character if makers else None, close)

    return [
        weighed("Normal trade", Table.NORMAL),
        *(
            weighed(f"Normal trade, {post.character} rainmaking", Table.NORMAL, post)
            for post in likeliest_rainmakers(game, ship)[:MOST_RAINMAKERS_COMPARED]
        ),
        weighed("Risky trade", Table.RISKY),
    ]
