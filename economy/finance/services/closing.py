"""The close of a month or a week, and of a subject's last days."""

from collections.abc import Sequence

from campaigns.core.calendars import Period
from campaigns.core.turn import Turn
from campaigns.fleet import selectors as fleet
from campaigns.fleet.hooks import Retirement
from campaigns.fleet.models import Character, CrewPost, Ship
from economy.finance.models import Books, Charter, Rainmaker
from economy.finance.rules.house import FinanceRules
from economy.finance.selectors import periods, ships
from economy.finance.selectors.ships import FINANCE
from economy.finance.services import charters, loans, mortgages, trading, wages
from economy.finance.words import part_of

MAINTENANCE = "maintenance"
SUBSIDY = "subsidy"


def month_end(turn: Turn) -> int | None:
    return turn.calendar.month(turn.day).last if turn.rows(Ship) else None


def roll_months(turn: Turn) -> None:
    month = turn.calendar.month(turn.day)
    for ship in turn.rows(Ship):
        trading.roll_month(turn, ship, month, month.last)


def pay_months(turn: Turn) -> None:
    month, in_service = turn.calendar.month(turn.day), turn.rows(Ship)
    _pay_sponsors(turn, in_service, month)
    for ship in in_service:
        if mortgage := ships.mortgage(turn, ship):
            mortgages.pay_instalment(turn, mortgage, month)
        _pay_running_costs(turn, ship, month, month.last)
    turn.remove(*[charter for charter in turn.rows(Charter) if charter.ended])
    turn.remove(*[maker for maker in turn.rows(Rainmaker) if not _carries_on(turn, maker)])


def _carries_on(turn: Turn, maker: Rainmaker) -> bool:
    post = fleet.post_of(turn, maker.character)
    return maker.every_month and post is not None and post.ship == maker.ship


def _pay_running_costs(turn: Turn, ship: Ship, month: Period, last_day: int) -> None:
    makers = periods.this_months_rainmakers(turn, ship, month, last_day)
    wages.pay_wages(turn, ship, periods.paid_each(turn, ship, "month"), month, makers)
    if ship.itemised and (cost := periods.maintenance(turn, ship, month, last_day)):
        event = turn.record("finance.maintenance", ship, f"{ship} paid for its maintenance.")
        memo = f"Maintenance{part_of(periods.service_days(turn, ship, month, last_day), month)}"
        turn.post(event, cost, MAINTENANCE, memo, source=ship)


def _pay_sponsors(turn: Turn, among: Sequence[Ship], month: Period) -> None:
    sponsored = [ship for ship in among if ship.itemised and ships.books(turn, ship).sponsor]
    if not sponsored:
        return
    turn.log.write()
    shares = periods.sponsors_shares(turn, sponsored, month)
    for ship in sponsored:
        if shares[ship.pk]:
            sponsor = ships.books(turn, ship).sponsor
            event = turn.record(
                "finance.subsidy", ship, f"{ship} shared its fares and freight with {sponsor}."
            )
            turn.post(event, shares[ship.pk], SUBSIDY, f"Share of {sponsor}", source=ship)


def _paying_weekly(turn: Turn) -> set[Ship]:
    return {
        post.ship for post in turn.rows(CrewPost) if post.pay_period == "week" and post.paid_by == FINANCE
    }


def week_end(turn: Turn) -> int | None:
    return turn.calendar.week(turn.day).last if _paying_weekly(turn) else None


def pay_weeks(turn: Turn) -> None:
    week = turn.calendar.week(turn.day)
    for ship in sorted(_paying_weekly(turn), key=lambda ship: ship.number):
        wages.pay_wages(turn, ship, periods.paid_each(turn, ship, "week"), week)


def pay_part_of_week(turn: Turn, ship: Ship, last_day: int) -> None:
    """Where PCs draw salaries the bookkeeping decides who pays them, so the old books pay for their own days."""
    week, posts = turn.calendar.week(last_day + 1), periods.paid_each(turn, ship, "week")
    if turn.rules(FinanceRules).crew_salaries and week.first <= last_day:
        wages.pay_wages(turn, ship, posts, week, last_day=last_day)
        for post in posts:
            post.first_day = last_day + 1


def settle(turn: Turn, retirement: Retirement) -> None:
    """Pay what a subject has earned or owes up to its last day. A mortgage that no sale clears stays unpaid."""
    subject = retirement.subject
    if isinstance(subject, Character):
        _settle_character(turn, subject)
    else:
        _settle_ship(turn, subject, retirement.last_day)
    for loan in ships.loans(turn, subject):
        loans.pay_back(turn, loan, loan.owed)


def _settle_character(turn: Turn, character: Character) -> None:
    for post in turn.rows(CrewPost, character=character):
        if post.paid_by == FINANCE:
            wages.pay_wages(turn, post.ship, [post], fleet.pay_period(turn, post))
    turn.remove(*turn.rows(Rainmaker, character=character))


def _settle_ship(turn: Turn, ship: Ship, last_day: int) -> None:
    month = turn.calendar.month(turn.day)
    if books := turn.one(Books, ship=ship):
        turn.change(books, sale_day=None, withhold_wages=False)
    if charter := ships.charter(turn, ship):
        charters.finish(turn, charter, last_day)
    trading.roll_month(turn, ship, month, last_day)
    _pay_sponsors(turn, [ship], month)
    _pay_running_costs(turn, ship, month, last_day)
    wages.pay_wages(turn, ship, periods.paid_each(turn, ship, "week"), turn.calendar.week(turn.day))
    wages.settle_back_pay(turn, ship)
    turn.remove(*turn.rows(Rainmaker, ship=ship))
    turn.remove(*turn.rows(Charter, ship=ship))
