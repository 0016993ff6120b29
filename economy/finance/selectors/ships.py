"""Where a ship stands: its arrangements, its debts and its worth."""

from dataclasses import dataclass

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.workingset import Row
from campaigns.fleet.models import USUAL_PAYER, Ship
from economy.finance.models import BackPay, Books, Charter, Loan, Mortgage
from economy.finance.rules import mortgage as rules
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import base_roi
from economy.finance.rules.mortgage import Debt, Schedule

FINANCE = USUAL_PAYER

_USUAL_BOOKS = Books()


def books(game: Game, ship: Ship) -> Books:
    """For reading only: a ship with no row shares the usual one."""
    return game.one(Books, ship=ship) or _USUAL_BOOKS


def arranged(game: Game, model: type[Row], ship: Ship) -> list[Row]:
    """A ship's charters, rainmakers or back pay. Each comes with a row of books, so a plain ship needs no query."""
    return game.rows(model, ship=ship) if game.one(Books, ship=ship) else []


def mortgage(game: Game, ship: Ship) -> Mortgage | None:
    found = game.one(Mortgage, ship=ship)
    return found if found and not found.paid_off else None


def schedule(game: Game, loan: Mortgage) -> Schedule:
    house, price = game.rules(FinanceRules), loan.ship.price if loan.price is None else loan.price
    if loan.terms == Mortgage.Terms.OWN:
        return rules.own_schedule(price, loan.down_percent, loan.rate, loan.years, house)
    return (rules.flat_schedule if loan.terms == Mortgage.Terms.FLAT else rules.standard_schedule)(
        price, house
    )


def debt(game: Game, loan: Mortgage) -> Debt:
    return Debt(schedule(game, loan), loan.payments_made, loan.payments_ahead, loan.payments_missed)


def debt_of(game: Game, ship: Ship) -> Debt | None:
    loan = mortgage(game, ship)
    return debt(game, loan) if loan else None


def value(game: Game, ship: Ship, day: int) -> int:
    age = ship.age_on(day, game.calendar)
    return rules.value(ship.price, age, books(game, ship).markdown, game.rules(FinanceRules))


def charter(game: Game, ship: Ship) -> Charter | None:
    """The charter or lay-up now running."""
    return next((found for found in arranged(game, Charter, ship) if not found.ended), None)


def loans(game: Game, subject: Subject) -> list[Loan]:
    return game.rows(Loan, account=subject)


def back_pay(game: Game, ship: Ship) -> list[BackPay]:
    return arranged(game, BackPay, ship)


def with_brokers(game: Game) -> list[tuple[int, Ship]]:
    """The ships that are for sale, with their days."""
    return [
        (books.sale_day, books.ship)
        for books in game.rows(Books)
        if books.sale_day is not None and books.ship.retired_day is None
    ]


def is_sold(game: Game, ship: Ship) -> bool:
    return ship.retired_day is not None and books(game, ship).sale_day is not None


@dataclass(frozen=True)
class Position:
    table: str
    next_table: str
    base_roi: int
    value: int
    balance: int
    equity: int
    payment: int
    payments_made: int
    payments_left: int
    arrears: int
    wages_owed: int
    books: Books


def position(game: Game, ship: Ship) -> Position:
    """A ship's trade table, mortgage, value and equity today."""
    kept, owed, loan = books(game, ship), debt_of(game, ship), game.one(Mortgage, ship=ship)
    worth, balance = 0 if is_sold(game, ship) else value(game, ship, game.day), owed.balance if owed else 0
    return Position(
        table=kept.table_on(game.day),
        next_table=kept.table_on(game.calendar.month(game.day).last + 1),
        base_roi=base_roi(ship.price, game.rules(FinanceRules)),
        value=worth,
        balance=balance,
        equity=worth - balance,
        payment=owed.next_payment if owed else 0,
        payments_made=loan.payments_made if loan else 0,
        payments_left=owed.left if owed else 0,
        arrears=owed.arrears if owed else 0,
        wages_owed=sum(owing.amount for owing in back_pay(game, ship)),
        books=kept,
    )
