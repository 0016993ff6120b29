"""An account summed up: by month and category, and as a line over time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.doors.charts import Band, Chart, Line, Point, chart
from campaigns.doors.hooks import CASH_OUTLOOK
from campaigns.ledger.selectors import MOVES

# One pass over the year gives a row for each day, and one for each month and category.
_TOTALS = f"""
    WITH {MOVES}
    SELECT day, month, category, sum(amount)::bigint FROM (
        SELECT day, width_bucket(day, %(starts)s::integer[]) - 1 AS month, category, amount
        FROM moves WHERE day BETWEEN %(first)s AND %(last)s
    ) AS year GROUP BY GROUPING SETS ((day), (month, category)) ORDER BY day, month, category
"""
_CLOSING = f"""
    WITH {MOVES}
    SELECT ({{closing}})::bigint, (SELECT day FROM moves ORDER BY day, id LIMIT 1)
    FROM core_account WHERE subject_id = %(account)s
"""
_FROM_OLDEST = "SELECT coalesce(sum(amount), 0) FROM moves WHERE day <= %(last)s"
_FROM_NEWEST = "balance - (SELECT coalesce(sum(amount), 0) FROM moves WHERE day > %(last)s)"
_CHANGES = """
    SELECT id,
        ((SELECT coalesce(sum(amount), 0) FROM core_entry
            WHERE to_account_id = account.id AND day >= %(since)s AND category <> 'opening')
        - (SELECT coalesce(sum(amount), 0) FROM core_entry
            WHERE from_account_id = account.id AND day >= %(since)s AND category <> 'opening'))::bigint
    FROM unnest(%(accounts)s::bigint[]) AS account (id)
"""


@dataclass(frozen=True)
class Month:
    name: str
    first_day: int
    last_day: int
    # What each category came to: a cost is negative.
    categories: dict[str, int]
    net: int
    closing: int


@dataclass(frozen=True)
class Statement:
    year: int
    opening: int
    closing: int
    months: list[Month]
    # The year's totals, from the greatest income to the greatest cost.
    categories: dict[str, int]
    # The balance at the end of each day on which it moved.
    balances: list[Point]
    has_earlier: bool
    has_later: bool


def statement(game: Game, account: Subject, *, year: int | None = None) -> Statement:
    """One year of an account, by month and category; this year, unless another is named."""
    calendar = game.calendar
    this_year = calendar.split(game.day)[0]
    year = this_year if year is None else min(year, this_year)
    days = calendar.year(calendar.join(year, 0))
    periods = [calendar.month(days.first)]
    while periods[-1].last < days.last:
        periods.append(calendar.month(periods[-1].last + 1))
    with connection.cursor() as cursor:
        values = {"account": account.pk, "first": days.first, "last": days.last}
        is_early = days.last < game.day - days.last
        cursor.execute(_CLOSING.format(closing=_FROM_OLDEST if is_early else _FROM_NEWEST), values)
        closing, first_entry_day = cursor.fetchone()
        cursor.execute(_TOTALS, {**values, "starts": [period.first for period in periods]})
        totals = cursor.fetchall()

    by_day: dict[int, int] = {}
    by_month: list[dict[str, int]] = [{} for _ in periods]
    whole_year: Counter[str] = Counter()
    for day, month, category, amount in totals:
        if day is None:
            by_month[month][category] = amount
            whole_year[category] += amount
        else:
            by_day[day] = amount

    earliest = min(0, first_entry_day or 0)
    start, end = max(days.first, earliest), min(days.last, game.day)
    opening = balance = closing - sum(by_day.values())
    balances = {start: opening, end: closing}
    for day, amount in by_day.items():
        balance = balances[day] = balance + amount

    months, balance = [], opening
    for period, sums in zip(periods, by_month, strict=True):
        if period.overlap(start, end):
            net = sum(sums.values())
            balance += net
            months.append(Month(calendar.month_name(period.first), *period, sums, net, balance))
    categories, points = dict(whole_year.most_common()), sorted(balances.items())
    return Statement(
        year, opening, closing, months, categories, list(points), earliest < days.first, year < this_year
    )


def cash_chart(game: Game, subject: Subject, shown: Statement) -> Chart:
    outlook = [] if shown.has_later or subject.retired_day is not None else CASH_OUTLOOK.all(game, subject)
    lines = [
        Line("Cash", shown.balances, stepped=True),
        *(part for part in outlook if isinstance(part, Line)),
    ]
    bands = [part for part in outlook if isinstance(part, Band)]
    return chart(f"The cash of {subject} in {shown.year}", lines, bands, x_label=game.date)


def recent_changes(accounts: Iterable[Subject], since: int) -> dict[int, int]:
    """How far each account has moved since a day, opening cash aside."""
    with connection.cursor() as cursor:
        cursor.execute(_CHANGES, {"accounts": [account.pk for account in accounts], "since": since})
        return dict(cursor.fetchall())
