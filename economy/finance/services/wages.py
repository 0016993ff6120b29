"""Paying the crew, or not."""

from collections.abc import Sequence

from campaigns.core.actions import action
from campaigns.core.calendars import Period
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.categories import SALARIES
from campaigns.fleet.models import CrewPost, Ship
from economy.finance.models import BackPay
from economy.finance.selectors import periods, ships
from economy.finance.selectors.periods import Wage
from economy.finance.words import part_of


def pay_wages(
    turn: Turn,
    ship: Ship,
    posts: Sequence[CrewPost],
    period: Period,
    makers: Sequence[CrewPost] = (),
    *,
    last_day: int | None = None,
) -> None:
    """Pay these posts of a ship for a period, or up to a day of it, and drop those whose holders have left."""
    last_day = period.last if last_day is None else last_day
    due = periods.wages(turn, posts, period, last_day, itemised=ship.itemised, makers=makers)
    if due and ships.books(turn, ship).withhold_wages:
        _withhold(turn, ship, [wage for wage in due if not wage.stand_in])
        due = [wage for wage in due if wage.stand_in]
    # Between the roll and an NPC or a stand-in, no account is touched.
    due = [wage for wage in due if wage.payer != "roll" or (wage.post.character.is_pc and not wage.stand_in)]
    if due:
        event = turn.record("finance.salaries", ship, f"The crew of {ship} was paid.")
        for post, amount, days, payer, stand_in in due:
            hand = post.character
            memo = f"{'Stand-in for' if stand_in else 'Salary of'} {hand}, {post.role}{part_of(days, period)}"
            source = ship if payer == "ship" else hand if payer == "holder" else None
            turn.post(event, amount, SALARIES, memo, source=source, target=None if stand_in else hand)
    turn.remove(*[post for post in posts if post.last_day is not None])


def _withhold(turn: Turn, ship: Ship, due: list[Wage]) -> None:
    if not due:
        return
    for wage in due:
        hand = wage.post.character
        owed = next((owed for owed in ships.back_pay(turn, ship) if owed.character == hand), None)
        (owed or turn.add(BackPay(ship=ship, character=hand))).amount += wage.amount
    total = sum(owed.amount for owed in ships.back_pay(turn, ship))
    text = f"{ship} withheld its crew's wages, and now owes them {turn.money(total)}."
    event = turn.record("finance.wages_withheld", ship, text, needs_referee=True)
    turn.post(event, sum(wage.change(withheld=True) for wage in due), SALARIES, "Wages withheld", target=ship)


@action("Pay the back wages", on=Ship)
def pay_back_wages(turn: Turn, ship: Ship) -> None:
    total = sum(owed.amount for owed in ships.back_pay(turn, ship))
    if not total:
        raise Refusal(f"{ship} owes no wages.")
    turn.afford(ship, total, "the back wages")
    settle_back_pay(turn, ship)


def settle_back_pay(turn: Turn, ship: Ship) -> None:
    if owing := ships.back_pay(turn, ship):
        event = turn.record("finance.back_pay", ship, f"{ship} paid the wages that it owed.")
        for owed in owing:
            memo = f"Back pay of {owed.character}"
            turn.post(event, owed.amount, SALARIES, memo, source=ship, target=owed.character)
        turn.remove(*owing)
