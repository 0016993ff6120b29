"""An account summed up: by month and category, and as a line over time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.calendars import Period
from campaigns.core.compiled import Statement as SQL
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.doors.charts import Band, Chart, Line, Point, chart
from campaigns.doors.hooks import CASH_OUTLOOK
from campaigns.ledger.selectors import MOVES

_BY_MONTH = SQL(f"""
    WITH {MOVES}
    SELECT width_bucket(day, $starts::integer[]) - 1, category, sum(amount)::bigint
    FROM moves WHERE day BETWEEN $first AND $last GROUP BY 1, 2 ORDER BY 1, 2
""")
_BY_DAY = SQL(f"""
    WITH {MOVES}
    SELECT day, sum(amount)::bigint FROM moves WHERE day BETWEEN $first AND $last GROUP BY day ORDER BY day
""")
# The first day is asked of each side by itself: asked of `moves`, it sorts the whole ledger.
_CLOSING = f"""
    WITH {MOVES}
    SELECT ({{closing}})::bigint, least(
        0,
        (SELECT min(day) FROM core_entry WHERE to_account_id = $account),
        (SELECT min(day) FROM core_entry WHERE from_account_id = $account)
    )
    FROM core_account WHERE subject_id = $account
"""
_FROM_OLDEST = SQL(_CLOSING.format(closing="SELECT coalesce(sum(amount), 0) FROM moves WHERE day <= $last"))
_FROM_NEWEST = SQL(
    _CLOSING.format(closing="balance - (SELECT coalesce(sum(amount), 0) FROM moves WHERE day > $last)")
)
_CHANGES = SQL("""
    SELECT id,
        ((SELECT coalesce(sum(amount), 0) FROM core_entry
            WHERE to_account_id = account.id AND day >= $since AND category <> 'opening')
        - (SELECT coalesce(sum(amount), 0) FROM core_entry
            WHERE from_account_id = account.id AND day >= $since AND category <> 'opening'))::bigint
    FROM unnest($accounts::bigint[]) AS account (id)
""")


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
    # The days that it covers, and the first on which the account can have moved.
    days: Period
    earliest: int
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
    is_early = days.last < game.day - days.last
    ((closing, earliest),) = (_FROM_OLDEST if is_early else _FROM_NEWEST).tuples(
        account=account.pk, last=days.last
    )
    starts = [period.first for period in periods]
    totals = _BY_MONTH.tuples(account=account.pk, first=days.first, last=days.last, starts=starts)

    by_month: list[dict[str, int]] = [{} for _ in periods]
    whole_year: Counter[str] = Counter()
    for month, category, amount in totals:
        by_month[month][category] = amount
        whole_year[category] += amount

    covered = Period(max(days.first, earliest), min(days.last, game.day))
    opening = balance = closing - whole_year.total()
    months = []
    for period, sums in zip(periods, by_month, strict=True):
        if period.overlap(*covered):
            net = sum(sums.values())
            balance += net
            months.append(Month(calendar.month_name(period.first), *period, sums, net, balance))
    categories = dict(whole_year.most_common())
    return Statement(
        year, opening, closing, months, categories, covered, earliest, earliest < days.first, year < this_year
    )


def cash_chart(game: Game, subject: Subject, shown: Statement) -> Chart:
    """The year to the statement's last day, so that a new year does not open on an empty chart."""
    last = shown.days.last
    first = min(last, max(shown.earliest, last - game.calendar.year_days + 1))
    outlook = [] if shown.has_later or subject.retired_day is not None else CASH_OUTLOOK.all(game, subject)
    lines = [
        Line("Cash", _balances(subject, Period(first, last), shown.closing), stepped=True),
        *(part for part in outlook if isinstance(part, Line)),
    ]
    bands = [part for part in outlook if isinstance(part, Band)]
    return chart(f"The cash of {subject} in the year to {game.date(last)}", lines, bands, x_label=game.date)


def _balances(account: Subject, days: Period, closing: int) -> list[Point]:
    """At both ends, and after each day on which it moved."""
    moves = _BY_DAY.tuples(account=account.pk, first=days.first, last=days.last)
    balance = closing - sum(amount for _, amount in moves)
    balances = {days.first: balance}
    for day, amount in moves:
        balance = balances[day] = balance + amount
    return list({**balances, days.last: closing}.items())


def recent_changes(accounts: Iterable[Subject], since: int) -> dict[int, int]:
    """How far each account has moved since a day, opening cash aside."""
    return dict(_CHANGES.tuples(accounts=[account.pk for account in accounts], since=since))
