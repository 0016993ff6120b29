"""What happened between two dates, told with nothing that players may not know."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum

from campaigns.core import events
from campaigns.core.compiled import Compiled, blank
from campaigns.core.game import Game
from campaigns.core.models import Entry, Event, Subject
from campaigns.core.words import counted, signed
from campaigns.ledger.serializers import OTHER

MOST_EVENTS = 2000

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)|^[-+=]|(?<=[0-9])[.)](?= )|:(?=//)")


@dataclass
class Told:
    day: int
    text: str


@dataclass(frozen=True)
class Books:
    name: str
    opening: int
    # From the greatest income to the greatest cost.
    categories: dict[str, int]
    closing: int


@dataclass(frozen=True)
class Recap:
    title: str
    since: int
    until: int
    events: list[Told]
    more_events: int
    accounts: list[Books]
    markdown: str


def recap(
    game: Game, *, since: int | None = None, until: int | None = None, account: Subject | None = None
) -> Recap:
    """Public events and a statement. Without dates, it runs from the start of last month to today."""
    calendar = game.calendar
    until = game.day if until is None else min(until, game.day)
    if since is None:
        since = max(
            calendar.month(calendar.month(until).first - 1).first, min(0, calendar.month(until).first)
        )
    since = min(since, until)
    whose = f"{account.subject_kind}_id" if account else "campaign_id"
    span = {"whose": account.pk if account else game.campaign_id, "since": since, "until": until}
    found = _first_told(whose, MOST_EVENTS).tuples(campaign=game.campaign_id, **span)
    reworded = events.rewordings([pk for pk, _, _ in found])
    shown = [Told(day, reworded.get(pk, text)) for pk, day, text in found]
    more = (
        _told(game.campaign_id, whose, *span.values()).count() - MOST_EVENTS
        if len(shown) == MOST_EVENTS
        else 0
    )
    accounts = _books(game, account, since, until)
    title = f"{account or game.campaign.name}: {game.date(since)} to {game.date(until)}"
    return Recap(title, since, until, shown, more, accounts, _markdown(game, title, shown, more, accounts))


def _told(campaign: Any, column: str, whose: Any, since: Any, until: Any) -> QuerySet[Event]:
    return Event.objects.filter(
        events.is_public(), campaign=campaign, day__gte=since, day__lte=until, **{column: whose}
    )


@cache
def _first_told(column: str, most: int) -> Compiled:
    told = _told(blank("campaign"), column, blank("whose"), blank("since"), blank("until"))
    return Compiled(lambda: told.order_by("day", "pk").values_list("pk", "day", "text")[:most])


@cache
def _sums(side: str, column: str) -> Compiled:
    """Of one side of the entries since a day, by account, category, being within the span, and being public."""
    entries = Entry.objects.filter(
        day__gte=blank("since"), **{column: blank("whose"), f"{side}__isnull": False}
    )
    # Not `Exists`, for which PostgreSQL would first gather every public event there is.
    cause = Event.objects.filter(pk=OuterRef("event")).annotate(public=events.is_public()).values("public")
    sorted_out = entries.annotate(within=Q(day__lte=blank("until")), public=Subquery(cause))
    return Compiled(
        lambda: sorted_out.values_list(side, "category", "within", "public").annotate(total=Sum("amount"))
    )


def _books(game: Game, account: Subject | None, since: int, until: int) -> list[Books]:
    """As on a player's page, a secret entry counts, under a category that says nothing."""
    moves: dict[int, Counter[str]] = defaultdict(Counter)
    later: Counter[int] = Counter()
    in_the_open: set[int] = set()
    for side, sign in (("to_account", 1), ("from_account", -1)):
        column, whose = (side, account.pk) if account else ("campaign", game.campaign_id)
        for pk, category, within, public, total in _sums(side, column).tuples(
            whose=whose, since=since, until=until
        ):
            change = sign * int(total)
            if not within:
                later[pk] += change
            elif not public:
                moves[pk][OTHER] += change
            else:
                moves[pk][category] += change
                in_the_open.add(pk)
    # An account that moved only in secret is left out, since naming it would tell of that.
    subjects = [account] if account else game.many(Subject, in_the_open).values()
    return [
        Books(subject.name, closing - moves[subject.pk].total(), _ranked(moves[subject.pk]), closing)
        for subject in sorted(subjects, key=lambda subject: (not subject.is_ship, subject.number))
        for closing in [game.cash(subject) - later[subject.pk]]
    ]


def _ranked(categories: Counter[str]) -> dict[str, int]:
    ranked = sorted(categories.items(), key=lambda pair: (-pair[1], pair[0]))
    return {name: amount for name, amount in ranked if amount}


def _markdown(game: Game, title: str, shown: list[Told], more: int, accounts: list[Books]) -> str:
    """Lists and no tables, which chat programs do not draw."""
    lines = [f"## {_plain(title)}"]
    for day, of_day in groupby(shown, key=lambda event: event.day):
        lines += ["", f"**{_plain(game.date(day))}**", *(f"- {_plain(event.text)}" for event in of_day)]
    if more or not shown:
        lines += ["", f"And {counted(more, 'later event')}." if more else "Nothing to report."]
    if accounts:
        lines += ["", "### The books"]
    for books in accounts:
        balances = _plain(f"{game.money(books.opening)} → {game.money(books.closing)}")
        lines += ["", f"**{_plain(books.name)}**: {balances}"]
        lines += [
            f"- {_plain(name.capitalize())}: {signed(amount)}" for name, amount in books.categories.items()
        ]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    """Users' text, as text: no markup, no link, and no mention that would ring a whole channel."""
    return _MARKUP.sub(_escaped, " ".join(text.split())).replace("@", "@\u200b")


def _escaped(found: re.Match[str]) -> str:
    # A full stop after a figure starts a list only at the head of a line.
    is_prose = found[0] in ".)" and not found.string[: found.start()].isdecimal()
    return found[0] if is_prose else f"\\{found[0]}"
