"""The referee's own entries."""

from campaigns.core import events
from campaigns.core.actions import action
from campaigns.core.log import NewEvent
from campaigns.core.models import Entry, Subject
from campaigns.core.money import split
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.ledger import selectors
from campaigns.ledger.serializers import OTHER, EntryOrder, EntrySerializer, QuickEntryOrder, SplitOrder


@action("Post an entry", EntryOrder, returns=EntrySerializer)
def post_entry(
    turn: Turn,
    *,
    from_account: Subject | None,
    to_account: Subject | None,
    amount: int,
    memo: str,
    category: str = OTHER,
    day: int | None = None,
    secret: bool = False,
) -> Entry:
    event = record_payment(
        turn, "ledger.entry", from_account, to_account, amount, memo, category, secret=secret, day=day
    )
    return _stored_entry(turn, event)


def record_payment(
    turn: Turn,
    kind: str,
    source: Subject | None,
    target: Subject | None,
    amount: int,
    memo: str,
    category: str,
    *,
    secret: bool = False,
    day: int | None = None,
) -> NewEvent:
    """An entry, with an event that says no more than it does."""
    paid = turn.money(amount)
    if source and target:
        text = f"{source} paid {target} {paid}: {memo}"
    else:
        text = f"{source} spent {paid}: {memo}" if source else f"{target} received {paid}: {memo}"
    event = _record_between(turn, kind, source, target, text, secret=secret, day=day)
    turn.post(event, amount, category, memo, source=source, target=target)
    return event


@action("Split a sum", SplitOrder)
def split_sum(
    turn: Turn,
    *,
    amount: int,
    memo: str,
    from_account: Subject | None,
    category: str,
    characters: list[Subject],
) -> None:
    """Equal parts, to the credit: what will not divide goes to the first on the list."""
    for character, part in zip(characters, split(amount, [1] * len(characters)), strict=True):
        if part and character != from_account:
            record_payment(turn, "ledger.split", from_account, character, part, memo, category)
    turn.summary = f"Split {turn.money(amount)} among {listed(characters)}"


@action("Post", QuickEntryOrder)
def quick_entry(turn: Turn, *, account: Subject, direction: str, amount: int, memo: str) -> None:
    source, target = (account, None) if direction == "spent" else (None, account)
    post_entry(turn, from_account=source, to_account=target, amount=amount, memo=memo)


@action("Void the entry", on=Entry, returns=EntrySerializer)
def void_entry(turn: Turn, entry: Entry) -> Entry:
    """The entry stays in the ledger, and a reversing one is posted today."""
    if entry.voids_id:
        raise Refusal("This entry itself voids another: post the first one again instead.")
    if Entry.objects.filter(voids=entry).exists():
        raise Refusal("This entry has already been voided.")
    (cause,) = events.as_they_stand([entry.event])
    text = f"The referee voided “{entry.memo}” of {turn.date(entry.day)}."
    event = _record_between(
        turn, "ledger.void", entry.from_account, entry.to_account, text, secret=cause.secret
    )
    reverse(turn, event, entry)
    return _stored_entry(turn, event)


def reverse(turn: Turn, event: NewEvent, entry: Entry) -> None:
    memo = f"Void: {entry.memo}"
    turn.post(
        event,
        entry.amount,
        entry.category,
        memo,
        source=entry.to_account,
        target=entry.from_account,
        voids=entry.pk,
    )


def _record_between(
    turn: Turn,
    kind: str,
    one: Subject | None,
    other: Subject | None,
    text: str,
    *,
    secret: bool,
    day: int | None = None,
) -> NewEvent:
    """An event about the first ship and the first character among the two sides."""
    sides = sorted(filter(None, (one, other)), key=lambda side: not side.is_ship)
    character = next((side for side in sides if not side.is_ship), None)
    return turn.record(kind, sides[0], text, character=character, secret=secret, day=day)


def _stored_entry(turn: Turn, event: NewEvent) -> Entry:
    turn.save()
    return selectors.one_entry(turn, Entry.objects.get(event=event.id))
