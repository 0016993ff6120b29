"""Events as plain data: the shape that outcomes, the API and the pages all share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.core.compiled import Compiled, blank, blank_ids
from campaigns.core.game import Game
from campaigns.core.log import NewEntry, NewEvent
from campaigns.core.models import Entry, Event, Mark
from campaigns.core.paging import Listing, Page

EventData = dict[str, Any]


def _of_events(model: Any, *columns: str) -> Compiled:
    return Compiled(
        lambda: (
            model.objects.filter(event__in=blank_ids("ids")).order_by("pk").values_list("event_id", *columns)
        )
    )


_MARKS = _of_events(Mark, "kind", "text")
_ENTRIES = _of_events(Entry, *NewEntry._fields)
_CLEARED = Compiled(lambda: _last_clearing(blank("campaign")))
# Newest first, by whatever they are asked for first.
_NEWEST = {
    column: Listing(lambda **wanted: [Event.objects.filter(**wanted)], descending=True, within=column)
    for column in ("ship_id", "character_id", "action_id", "campaign_id")
}
_INBOX = Listing(
    lambda campaign, **wanted: [_waiting(campaign).filter(**wanted)], descending=True, within="campaign_id"
)


def of_campaign(game: Game) -> QuerySet[Event]:
    return Event.objects.filter(campaign_id=game.campaign_id)


def marked(kind: Mark.Kind) -> Exists:
    return Exists(Mark.objects.filter(event=OuterRef("pk"), kind=kind))


def is_public() -> Q:
    """Whether players may know of an event."""
    return Q(secret=False) | Q(marked(Mark.Kind.REVEALED))


def newest(game: Game, *, inbox: bool = False, cursor: str | None = None, limit: int, **whose: int) -> Page:
    """A page of the campaign's events, or of those with a `ship_id`, `character_id` or `action_id` of its."""
    paging: dict[str, Any] = {"cursor": cursor, "limit": limit, **whose}
    if inbox:
        return _INBOX.page(campaign_id=game.campaign_id, campaign=game.campaign_id, **paging)
    if not whose:
        paging["campaign_id"] = game.campaign_id
    return next(listing for column, listing in _NEWEST.items() if column in paging).page(**paging)


def inbox(game: Game) -> QuerySet[Event]:
    """The events that still need the referee."""
    return _waiting(game.campaign_id).filter(campaign=game.campaign_id)


def _waiting(campaign_id: Any) -> QuerySet[Event]:
    cleared = Coalesce(Subquery(_last_clearing(campaign_id)), 0, output_field=BigIntegerField())
    return Event.objects.filter(~marked(Mark.Kind.DISMISSED), needs_referee=True, pk__gt=cleared)


def _last_clearing(campaign_id: Any) -> QuerySet[Mark, Any]:
    clearings = Mark.objects.filter(campaign=campaign_id, kind=Mark.Kind.CLEARED)
    return clearings.order_by("-event_id").values_list("event_id")[:1]


def as_they_stand(events: Iterable[Event]) -> list[Event]:
    """Stored events with their later marks applied, in memory only."""
    by_id = {event.pk: event for event in events}
    if by_id:
        for pk, kind, text in _MARKS.tuples(ids=list(by_id)):
            if kind in (Mark.Kind.DISMISSED, Mark.Kind.CLEARED):
                by_id[pk].needs_referee = False
            elif kind == Mark.Kind.REVEALED:
                by_id[pk].secret = False
            else:
                by_id[pk].text = text
    if flagged := [event for event in by_id.values() if event.needs_referee]:
        for (cleared,) in _CLEARED.tuples(campaign=flagged[0].campaign_id):
            for event in flagged:
                event.needs_referee = event.pk > cleared
    return list(by_id.values())


def rewordings(ids: list[int]) -> dict[int, str]:
    """The present text of those of these events that have been corrected."""
    return {pk: text for pk, kind, text in _MARKS.tuples(ids=ids) if kind == Mark.Kind.AMENDED}


def stored_event_data(game: Game, events: Iterable[Event]) -> list[EventData]:
    standing = as_they_stand(events)
    entries: dict[int, list[NewEntry]] = defaultdict(list)
    for pk, *entry in _ENTRIES.tuples(ids=[event.pk for event in standing]) if standing else ():
        entries[pk].append(NewEntry(*entry))
    return [{"id": event.pk, **_data(game, event, event.rolls, entries[event.pk])} for event in standing]


def new_event_data(game: Game, event: NewEvent) -> EventData:
    """It has no id: a preview uses ids up, and must still equal its commit."""
    return _data(game, event, [roll.as_data() for roll in event.rolls], event.entries)


def _data(game: Game, event: Event | NewEvent, rolls: list[Any], entries: Sequence[NewEntry]) -> EventData:
    date = game.calendar.format
    return {
        "kind": event.kind,
        "date": date(event.day),
        "ship": event.ship_id,
        "character": event.character_id,
        "text": event.text,
        "secret": event.secret,
        "needs_referee": event.needs_referee,
        "rolls": rolls,
        "entries": [
            {
                "date": date(entry.day),
                "from_account": entry.from_account_id,
                "to_account": entry.to_account_id,
                "amount": entry.amount,
                "category": entry.category,
                "memo": entry.memo,
            }
            for entry in entries
        ],
    }
