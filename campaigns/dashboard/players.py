"""All that players are told, built from an allow-list: nothing here passes on a row, an id or a roll key."""

from dataclasses import dataclass
from typing import Any

from campaigns.core import events
from campaigns.core.dice import as_shown
from campaigns.core.game import Game
from campaigns.core.models import Event, Subject
from campaigns.core.paging import Listing
from campaigns.dashboard import selectors
from campaigns.doors.hooks import FACTS, PLAYER_PANELS, in_order
from campaigns.ledger import selectors as ledger
from campaigns.ledger.serializers import OTHER

NEUTRAL_MEMO = "Sundries"
LATELY = 6

_PUBLIC = {
    kind: Listing(lambda: [Event.objects.filter(events.is_public())], descending=True, within=f"{kind}_id")
    for kind in (Subject.SHIP, Subject.CHARACTER)
}


class Style:
    """Money and dates as the campaign writes them, for templates that must not have the game itself."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def money(self, amount: int) -> str:
        return self._game.money(amount)

    def date(self, day: int) -> str:
        return self._game.date(day)


@dataclass
class Ledger:
    lines: list[dict[str, Any]]
    has_older: bool


def heading(game: Game, subject: Subject) -> dict[str, Any]:
    return {
        "campaign_name": game.campaign.name,
        "today": game.date(),
        "name": subject.name,
        "cash": game.cash(subject),
        "facts": [fact for fact in FACTS.all(game, subject) if not fact.secret],
    }


def overview(game: Game, subject: Subject) -> dict[str, Any]:
    whose: dict[str, Any] = {f"{subject.subject_kind}_id": subject}
    lately = _PUBLIC[subject.subject_kind].page(limit=LATELY, **whose).rows
    return {
        "coming": [
            {"date": game.date(thing.day), "text": thing.text, "amount": thing.amount}
            for thing in selectors.upcoming(game, [subject])
            if not thing.secret
        ],
        "lately": [
            {"date": game.date(event.day), **_reason(event)} for event in events.as_they_stand(lately)
        ],
        "panels": in_order(PLAYER_PANELS.all(game, subject)),
    }


def ledger_page(game: Game, subject: Subject, *, skip: int, limit: int) -> Ledger:
    """Paged by count, since a cursor would hold an entry's id."""
    page = ledger.entries(game, account=subject, skip=skip, limit=limit)
    return Ledger(
        [public_line(subject, line) for line in ledger.lines(game, subject, page.rows)], bool(page.next)
    )


def public_line(subject: Subject, line: ledger.Line) -> dict[str, Any]:
    event = line.event
    # Someone else's event can tell of their affairs, so the memo alone explains that line.
    explained = not event.secret and subject.pk in (event.ship_id, event.character_id)
    return {
        "date": line.date,
        "memo": NEUTRAL_MEMO if event.secret else line.entry.memo,
        "category": OTHER if event.secret else line.entry.category,
        "amount": line.change,
        "balance": line.balance,
        "voided": line.voided,
        **(_reason(event) if explained else {"text": "", "rolls": []}),
    }


def _reason(event: Event) -> dict[str, Any]:
    return {"text": event.text, "rolls": [as_shown(roll) for roll in event.rolls]}
