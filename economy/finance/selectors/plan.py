"""The months ahead of a ship, as far as they are certain: what will be paid, and what will be rolled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.calendars import Period
from campaigns.core.game import Game
from campaigns.fleet.models import Bookkeeping, CrewPost, Ship
from campaigns.ledger import schedule
from economy.finance.models import Table
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.month import Trade
from economy.finance.rules.mortgage import brokers_fee
from economy.finance.selectors import periods, ships

NEVER = 10**12

# A pay period, the part of it that is paid, and the posts of those who are away rainmaking.
PayDay = tuple[Period, Period, Sequence[CrewPost]]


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


class Course(NamedTuple):
    """Where a choice leads if no roll gains or loses anything."""

    last_days: list[int]
    # Each month's roll, and the cash at its close.
    months: list[tuple[Trade | None, int]]
    runs_out: int | None


class _Month(NamedTuple):
    period: Period
    # Before the crew's choices; None if there is no roll.
    trade: Trade | None


class Plan:
    """It supposes that whatever is being withheld stays withheld, and that nothing new is begun.

    What no choice can change is worked out once, so that several can be weighed.
    """

    def __init__(self, game: Game, ship: Ship, count: int) -> None:
        self.game, self.ship = game, ship
        self.books = ships.books(game, ship)

        self._this_month = month = game.calendar.month(game.day)
        self._sale_day = NEVER if self.books.sale_day is None else self.books.sale_day
        self._mortgage, self._debt = ships.mortgage(game, ship), ships.debt_of(game, ship)
        self._posts = {each: periods.paid_each(game, ship, each) for each in CrewPost.PayPeriod.values}
        self._flows: list[Flow] = []
        self._months: list[_Month] = []
        for _ in range(count):
            self._months.append(_Month(month, self._month(month) if month.first < self._sale_day else None))
            month = game.calendar.month(month.last + 1)
        self._end = month.first
        self._flows += self._wages("week", self._weeks())
        self._one_off()
        repeats = schedule.flows(game, ship, self._end - 1, ends=self._sale_day - 1)
        self._flows += [Flow(day, True, amount) for day, amount, _ in repeats]

    def followed(self, choice: Choice) -> Course:
        rolls, flows = self._chosen(choice)
        cash, waiting, months = self.game.cash(self.ship), flows[::-1], []
        runs_out = self.game.day if cash < 0 else None
        for last_day, trade in rolls:
            while waiting and waiting[-1].day <= last_day:
                day, _, amount = waiting.pop()
                cash += amount
                if cash < 0 and runs_out is None:
                    runs_out = day
            months.append((trade, cash))
        return Course([day for day, _ in rolls], months, runs_out)

    def _chosen(self, choice: Choice) -> tuple[list[tuple[int, Trade | None]], list[Flow]]:
        """Each month's last day with its roll, and all that will be paid, in order."""
        game, ship, starts = self.game, self.ship, table_starts(self.game, self.ship)
        makers = [
            periods.rainmakers(game, ship, game.day, standing_only=later)
            if choice.makers is None
            else choice.makers
            for later in (False, True)
        ]
        skills = [periods.skills(game, posts) for posts in makers]
        rolls, pay_days = [], []
        for month, trade in self._months:
            later = month != self._this_month
            if trade:
                table = (
                    choice.table if choice.table and month.last >= starts else self.books.table_on(month.last)
                )
                trade = trade.chosen(risky=table == Table.RISKY, skills=skills[later])
            rolls.append((month.last, trade))
            if month.first < self._sale_day:
                pay_days.append((month, month, makers[later] if trade and trade.skills else ()))
        flows = [*self._flows, *self._wages("month", pay_days)]
        return rolls, sorted(flows, key=_posting_order)

    def _itemised(self, day: int) -> bool:
        pending = self.ship.next_bookkeeping if day > self._this_month.last else ""
        return (pending or self.ship.bookkeeping) == Bookkeeping.ITEMISED

    def _as_it_closes(self, period: Period, amount: int) -> Flow:
        return Flow(min(period.last, self._sale_day), period.last < self._sale_day, amount)

    def _pay(self, period: Period, amount: int) -> None:
        if amount:
            self._flows.append(self._as_it_closes(period, amount))

    def _month(self, month: Period) -> Trade | None:
        game, ship, trade = self.game, self.ship, None
        last_day, itemised = min(month.last, self._sale_day - 1), self._itemised(month.last)
        if itemised:
            self._pay(month, -periods.maintenance(game, ship, month, last_day))
        else:
            trade = periods.normal_trade(game, ship, month, last_day, mortgaged=bool(self._debt))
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

    def _weeks(self) -> Iterator[PayDay]:
        week = self.game.calendar.week(self.game.day)
        while self._posts["week"] and week.first < min(self._end, self._sale_day):
            yield from ((week, part, ()) for part in periods.paid_in_parts(self.game, self.ship, week))
            week = self.game.calendar.week(week.last + 1)

    def _wages(self, each: str, pay_days: Iterable[PayDay]) -> Iterator[Flow]:
        """What is paid on each pay day, and what has been withheld by the day of a sale."""
        withheld, back_pay = self.books.withhold_wages, 0
        known: dict[bool, tuple[int, int]] = {}
        for period, part, makers in pay_days:
            # After this month every whole period is paid alike, so most are worked out only once.
            usual = period.first > self._this_month.last and period.last < self._sale_day
            sums = known.get(bool(makers)) if usual else None
            if sums is None:
                itemised, last_day = self._itemised(min(part.last, self._sale_day)), self._sale_day - 1
                due = periods.wages(
                    self.game,
                    self._posts[each],
                    period,
                    last_day,
                    itemised=itemised,
                    makers=makers,
                    part=part,
                )
                owed = sum(wage.amount for wage in due if withheld and not wage.stand_in)
                sums = sum(wage.change(withheld=withheld) for wage in due), owed
                if usual:
                    known[bool(makers)] = sums
            if sums[0]:
                yield self._as_it_closes(part, sums[0])
            back_pay += sums[1]
        yield Flow(self._sale_day, False, -back_pay)

    def _one_off(self) -> None:
        game, ship, sale_day = self.game, self.ship, self._sale_day
        if charter := ships.charter(game, ship):
            self._pay(Period(charter.first_day, charter.last_day), periods.charter_pay(charter, sale_day - 1))
        if ship.itemised and self.books.sponsor:
            self._pay(self._this_month, -periods.sponsors_shares(game, [ship], self._this_month)[ship.pk])
        for loan in ships.loans(game, ship):
            due_day = NEVER if loan.withheld else max(loan.due_day, game.day + 1)
            self._flows.append(Flow(min(due_day, sale_day), False, -loan.owed))
        if sale_day != NEVER:
            value, owed = ships.value(game, ship, sale_day), self._debt.to_clear if self._debt else 0
            fee = brokers_fee(value, owed, game.rules(FinanceRules))
            back_pay = sum(owing.amount for owing in ships.back_pay(game, ship))
            self._flows.append(Flow(sale_day, False, value - owed - fee - back_pay))


def _posting_order(flow: Flow) -> tuple[int, bool, bool]:
    return flow.day, flow.closing, flow.amount < 0
