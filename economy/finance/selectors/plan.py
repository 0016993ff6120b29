"""The months ahead of a ship, as far as they are certain: what will be paid, and what will be rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.calendars import Period
from campaigns.core.game import Game
from campaigns.fleet.models import Bookkeeping, CrewPost, Ship
from campaigns.ledger.services import recurring
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import Trade
from economy.finance.rules.mortgage import brokers_fee
from economy.finance.selectors import periods, ships

NEVER = 10**12


@dataclass(frozen=True)
class Choice:
    """What the crew might change today. None leaves that as it stands."""

    table: str | None = None
    # Those who would make rain every month.
    makers: Sequence[CrewPost] | None = None


class Flow(NamedTuple):
    day: int
    # False in the morning, when deadlines fall; True as the day closes.
    closing: bool
    amount: int


def table_starts(game: Game, ship: Ship) -> int:
    """When a change of table made today takes effect."""
    month = game.calendar.month(game.day)
    return game.day if game.day in (month.first, ship.first_day) else month.last + 1


class Plan:
    """It supposes that whatever is being withheld stays withheld, and that nothing new is begun."""

    def __init__(self, game: Game, ship: Ship, count: int, choice: Choice) -> None:
        self.game, self.ship, self.choice = game, ship, choice
        self.books = ships.books(game, ship)
        self.flows: list[Flow] = []
        # Each month's last day, and its roll.
        self.months: list[tuple[int, Trade | None]] = []

        self._this_month = month = game.calendar.month(game.day)
        self._sale_day = NEVER if self.books.sale_day is None else self.books.sale_day
        self._mortgage, self._debt = ships.mortgage(game, ship), ships.debt_of(game, ship)
        self._posts = {each: periods.paid_each(game, ship, each) for each in CrewPost.PayPeriod.values}
        self._back_pay = sum(owed.amount for owed in ships.back_pay(game, ship))
        self._usual_wages: dict[tuple[str, bool], tuple[int, int]] = {}
        self._table_starts = table_starts(game, ship)
        for _ in range(count):
            self.months.append((month.last, self._month(month) if month.first < self._sale_day else None))
            month = game.calendar.month(month.last + 1)
        self._weeks(month.first)
        self._one_off()
        repeats = recurring.flows(game, ship, month.first - 1, ends=self._sale_day - 1)
        self.flows += [Flow(day, True, amount) for day, amount, _ in repeats]
        self.flows = sorted((flow for flow in self.flows if flow.day < month.first), key=_posting_order)

    def _itemised(self, day: int) -> bool:
        pending = self.ship.next_bookkeeping if day > self._this_month.last else ""
        return (pending or self.ship.bookkeeping) == Bookkeeping.ITEMISED

    def _pay(self, period: Period, amount: int) -> None:
        if amount:
            self.flows.append(Flow(min(period.last, self._sale_day), period.last < self._sale_day, amount))

    def _month(self, month: Period) -> Trade | None:
        game, ship, choice = self.game, self.ship, self.choice
        last_day, itemised = min(month.last, self._sale_day - 1), self._itemised(month.last)
        trade, makers = None, choice.makers
        if makers is None:
            makers = periods.rainmakers(game, ship, last_day, standing_only=month != self._this_month)
        if itemised:
            self._pay(month, -periods.maintenance(game, ship, month, last_day))
        else:
            table = choice.table if choice.table and month.last >= self._table_starts else None
            table = table or self.books.table_on(month.last)
            trade = periods.trade(
                game, ship, month, last_day, table=table, mortgaged=bool(self._debt), makers=makers
            )
        self._wages("month", month, makers if trade and trade.skills else (), month)
        if self._mortgage and self._debt and last_day == month.last:
            debt = self._debt
            if debt.left:
                due = periods.instalment(
                    game, ship, debt, month, itemised=itemised, withheld=self._mortgage.withheld
                )
                self._pay(month, due.change)
                debt = due.after
            self._debt = debt if debt.left else None
        return trade

    def _weeks(self, end: int) -> None:
        week = self.game.calendar.week(self.game.day)
        while self._posts["week"] and week.first < min(end, self._sale_day):
            for part in periods.paid_in_parts(self.game, self.ship, week):
                self._wages("week", week, (), part)
            week = self.game.calendar.week(week.last + 1)

    def _wages(self, each: str, period: Period, makers: Sequence[CrewPost], part: Period) -> None:
        # After this month every whole period is paid alike, so most are worked out only once.
        usual = period.first > self._this_month.last and period.last < self._sale_day
        sums = self._usual_wages.get((each, bool(makers))) if usual else None
        if sums is None:
            withheld, itemised = self.books.withhold_wages, self._itemised(min(part.last, self._sale_day))
            due = periods.wages(
                self.game,
                self._posts[each],
                period,
                self._sale_day - 1,
                itemised=itemised,
                makers=makers,
                part=part,
            )
            owed = sum(wage.amount for wage in due if withheld and not wage.stand_in)
            sums = sum(wage.change(withheld=withheld) for wage in due), owed
            if usual:
                self._usual_wages[each, bool(makers)] = sums
        self._pay(part, sums[0])
        self._back_pay += sums[1]

    def _one_off(self) -> None:
        game, ship, sale_day = self.game, self.ship, self._sale_day
        if charter := ships.charter(game, ship):
            self._pay(Period(charter.first_day, charter.last_day), periods.charter_pay(charter, sale_day - 1))
        if ship.itemised and self.books.sponsor:
            self._pay(self._this_month, -periods.sponsors_shares(game, [ship], self._this_month)[ship.pk])
        for loan in ships.loans(game, ship):
            due_day = NEVER if loan.withheld else max(loan.due_day, game.day + 1)
            self.flows.append(Flow(min(due_day, sale_day), False, -loan.owed))
        if sale_day != NEVER:
            value, owed = ships.value(game, ship, sale_day), self._debt.to_clear if self._debt else 0
            fee = brokers_fee(value, owed, game.rules(FinanceRules))
            self.flows.append(Flow(sale_day, False, value - owed - fee - self._back_pay))


def _posting_order(flow: Flow) -> tuple[int, bool, bool]:
    return flow.day, flow.closing, flow.amount < 0
