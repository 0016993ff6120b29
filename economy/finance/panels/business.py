"""What finance has in hand, and what is coming, for the other apps to ask."""

from collections.abc import Iterator

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, CrewPost, Ship
from economy.finance import words
from economy.finance.models import Charter, Loan
from economy.finance.selectors import periods, ships


def open_business(game: Game, ship: Subject | None) -> Iterator[str]:
    for charter in game.rows(Charter):
        if not charter.ended and (ship is None or (charter.ship.pk == ship.pk and not charter.laid_up)):
            yield f"{charter} still to run"
    # These do not depend on a ship's bookkeeping, and are settled if it retires.
    if ship is None:
        yield from (f"{loan} to repay" for loan in game.rows(Loan))
        yield from (f"{listed} with a broker" for _, listed in ships.with_brokers(game))


def departure_blocks(game: Game, ship: Ship) -> Iterator[str]:
    if (charter := ships.charter(game, ship)) and charter.laid_up:
        yield f"{ship} is laid up until {game.date(charter.last_day)}: end the lay-up first."


def net_worth(game: Game, ship: Ship) -> int:
    position, debt = ships.position(game, ship), ships.debt_of(game, ship)
    loans = sum(loan.owed for loan in ships.loans(game, ship))
    return position.value - (debt.to_clear if debt else 0) - position.wages_owed - loans


def works_for_shares(game: Game, post: CrewPost) -> bool:
    return post.paid_by == ships.FINANCE and not periods.payer(game, post, itemised=post.ship.itemised)


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    if isinstance(subject, Ship):
        yield from _bills(game, subject)
        yield from _pay_days(game, subject)
        yield from _endings(game, subject)
    elif isinstance(subject, Character):
        yield from _own_pay(game, subject)
    for loan in ships.loans(game, subject):
        if not loan.withheld:
            yield Upcoming(max(loan.due_day, game.day + 1), subject, f"Repay {loan.lender}", -loan.owed)
        elif not loan.overdue:
            yield Upcoming(loan.due_day, subject, f"Loan from {loan.lender} falls due, and is withheld")


def _bills(game: Game, ship: Ship) -> Iterator[Upcoming]:
    month = game.calendar.month(game.day)
    if (mortgage := ships.mortgage(game, ship)) and (debt := ships.debt(game, mortgage)).left:
        due = periods.instalment(game, ship, debt, month, itemised=ship.itemised, withheld=mortgage.withheld)
        how = ""
        if due.skipped or due.sponsored:
            how = ", withheld" if due.skipped else ", made by the sponsor"
        elif not ship.itemised:
            how = f", {'beyond' if due.change else 'inside'} the monthly roll"
        yield Upcoming(month.last, ship, words.next_payment(debt) + how, due.change or None)
    if ship.itemised and (cost := periods.maintenance(game, ship, month, month.last)):
        yield Upcoming(month.last, ship, "Maintenance", -cost)


def _pay_days(game: Game, ship: Ship) -> Iterator[Upcoming]:
    withheld = ships.books(game, ship).withhold_wages
    month, week = game.calendar.month(game.day), game.calendar.week(game.day)
    makers = periods.this_months_rainmakers(game, ship, month, month.last)
    for text, each, period, resting in (
        ("Salaries", "month", month, makers),
        ("Weekly wages", "week", week, []),
    ):
        posts, part = periods.paid_each(game, ship, each), periods.paid_in_parts(game, ship, period)[0]
        due = periods.wages(game, posts, period, part.last, itemised=ship.itemised, makers=resting)
        change = sum(wage.change(withheld=withheld) for wage in due)
        if change or (due and withheld):
            yield Upcoming(part.last, ship, f"{text}, withheld" if withheld else text, change or None)


def _own_pay(game: Game, character: Character) -> Iterator[Upcoming]:
    for post in game.rows(CrewPost, character=character):
        ship, period = post.ship, fleet.pay_period(game, post)
        if post.paid_by == ships.FINANCE and not ships.books(game, ship).withhold_wages:
            monthly = post.pay_period == CrewPost.PayPeriod.MONTH
            makers = periods.this_months_rainmakers(game, ship, period, period.last) if monthly else []
            pay_day = periods.paid_in_parts(game, ship, period)[0].last
            for wage in periods.wages(game, [post], period, pay_day, itemised=ship.itemised, makers=makers):
                if not wage.stand_in:
                    yield Upcoming(pay_day, character, f"Pay as {post.role} of {ship}", wage.amount)


def _endings(game: Game, ship: Ship) -> Iterator[Upcoming]:
    if charter := ships.charter(game, ship):
        text = "Lay-up ends" if charter.laid_up else "Charter ends"
        yield Upcoming(charter.last_day, ship, text, charter.net or None)
    if (sale_day := ships.books(game, ship).sale_day) is not None:
        yield Upcoming(sale_day, ship, "The broker sells the ship")
