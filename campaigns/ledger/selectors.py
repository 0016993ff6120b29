"""Reading ledgers: pages of entries, running balances, and the reason behind each line."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.core import events
from campaigns.core.compiled import Compiled, Statement, blank_ids
from campaigns.core.game import Game
from campaigns.core.models import Entry, Event, Subject
from campaigns.core.paging import Listing, Page

CHUNK = 2000

_VOIDED = Compiled(lambda: Entry.objects.filter(voids__in=blank_ids("ids")).values_list("voids"))
_EVENTS = Compiled(lambda: Event.objects.filter(pk__in=blank_ids("ids")))

# An account's entries, signed.
MOVES = """
    moves AS NOT MATERIALIZED (
        SELECT day, id, category, amount FROM core_entry WHERE to_account_id = $account
        UNION ALL
        SELECT day, id, category, -amount FROM core_entry WHERE from_account_id = $account
    )
"""
# The balance after an entry is summed in from the nearer end, so that a ledger's first and last pages are quick.
_FROM_OLDEST = Statement(f"WITH {MOVES} SELECT sum(amount) FROM moves WHERE (day, id) <= ($day, $id)")
_FROM_NEWEST = Statement(f"""
    WITH {MOVES}
    SELECT balance - (SELECT coalesce(sum(amount), 0) FROM moves WHERE (day, id) > ($day, $id))
    FROM core_account WHERE subject_id = $account
""")
# For each entry of a filtered page, how far the balance has moved since the one below it.
_SINCE_THE_NEXT = Statement(f"""
    WITH {MOVES}
    SELECT (
        SELECT sum(amount) FROM moves
        WHERE (day, id) <= (line.day, line.id) AND (day, id) > (line.older_day, line.older_id)
    )
    FROM unnest($days::integer[], $ids::bigint[], ($days::integer[])[2:], ($ids::bigint[])[2:])
        WITH ORDINALITY AS line (day, id, older_day, older_id, place)
    ORDER BY place
""")


def _wanted(*, account: Any = None, **filters: Any) -> list[QuerySet[Entry]]:
    """For an account, two queries, since each side has its own index."""
    wanted = Entry.objects.filter(**filters)
    return (
        [wanted]
        if account is None
        else [wanted.filter(from_account=account), wanted.filter(to_account=account)]
    )


_NEWEST_FIRST = Listing(_wanted, key=("day", "id"), descending=True)
_OLDEST_FIRST = Listing(_wanted, key=("day", "id"))


def entries(
    game: Game,
    *,
    account: Subject | None = None,
    since: int | None = None,
    until: int | None = None,
    category: str | None = None,
    search: str | None = None,
    **paging: Any,
) -> Page:
    """Entries, newest first. With `account`, each has the balance that it left."""
    page = _NEWEST_FIRST.page(
        campaign=None if account else game.campaign_id,
        account=account,
        day__gte=since,
        day__lte=until,
        category=category,
        memo__icontains=search,
        **paging,
    )
    with_voiding(page.rows)
    if account and page.rows:
        has_gaps = category is not None or search is not None
        is_oldest = not (has_gaps or page.next) and since is None
        _add_balances(account, page.rows, _FROM_OLDEST if is_oldest else _FROM_NEWEST, has_gaps=has_gaps)
    return page


def with_voiding(rows: list[Any]) -> list[Any]:
    voided = {pk for (pk,) in _VOIDED.tuples(ids=[row.pk for row in rows])}
    for row in rows:
        row.voided = row.pk in voided
    return rows


def one_entry(game: Game, entry: Entry) -> Entry:
    with_voiding([entry])
    return entry


def _add_balances(account: Subject, newest_first: list[Any], summed: Statement, *, has_gaps: bool) -> None:
    if has_gaps:
        days, ids = [row.day for row in newest_first], [row.pk for row in newest_first]
        steps = [step for (step,) in _SINCE_THE_NEXT.tuples(account=account.pk, days=days, ids=ids)]
    else:
        steps = [_change(account, row) for row in newest_first]
    # An undo between the queries can take the entries away, or the account itself.
    found = summed.tuples(account=account.pk, day=newest_first[0].day, id=newest_first[0].pk)
    balance = int(found[0][0] or 0) if found else 0
    for row, step in zip(newest_first, steps, strict=True):
        row.balance = balance
        balance -= int(step or 0)


def _change(account: Subject, entry: Any) -> int:
    return int(entry.amount if entry.to_account_id == account.pk else -entry.amount)


@dataclass(slots=True)
class Line:
    """An entry as its account's ledger shows it."""

    entry: Entry
    event: Event
    date: str
    change: int
    balance: int
    voided: bool
    other_side: Subject | None


def lines(game: Game, account: Subject, rows: list[Any]) -> list[Line]:
    causes = events.as_they_stand(_EVENTS.rows(ids=list({row.event_id for row in rows})))
    by_id = {event.pk: event for event in causes}
    others = game.many(
        Subject, {pk for row in rows for pk in (row.from_account_id, row.to_account_id) if pk} - {account.pk}
    )
    return [
        Line(
            row,
            by_id[row.event_id],
            game.date(row.day),
            row.amount if gained else -row.amount,
            row.balance,
            row.voided,
            others.get(row.from_account_id if gained else row.to_account_id),
        )
        for row in rows
        if row.event_id in by_id
        for gained in [row.to_account_id == account.pk]
    ]


def every_line(game: Game, account: Subject) -> Iterator[Line]:
    """The whole ledger, oldest first, a chunk at a time."""
    balance, cursor = 0, None
    while True:
        page = _OLDEST_FIRST.page(account=account, cursor=cursor, limit=CHUNK)
        for row in with_voiding(page.rows):
            balance = row.balance = balance + _change(account, row)
        yield from lines(game, account, page.rows)
        if not (cursor := page.next):
            return
