"""Posting a ledger sheet to an account."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from campaigns.core.game import Game
from campaigns.core.models import Entry, Event, Subject
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.files import statistics
from campaigns.files.faults import bad_file
from campaigns.files.ledgers.reading import Item, LedgerSheet
from campaigns.fleet.services.subjects import OPENING, OPENING_EVENT
from campaigns.ledger.services.entries import reverse

SHOWN_LINES = 10


@dataclass
class LedgerImport:
    imported: int
    first_day: int
    last_day: int
    money_in: int
    money_out: int
    opening_replaced: int
    balance: int
    lines: list[Item]
    notes: list[str]


def opening_entries(game: Game, account: Subject) -> list[Entry]:
    """The account's opening cash, unless it has been voided."""
    opening = Entry.objects.filter(
        event__kind=OPENING_EVENT, **{f"event__{account.subject_kind}": account.pk}
    )
    entries = list(opening.filter(campaign=game.campaign_id).order_by("pk"))
    voided = set(Entry.objects.filter(voids__in=entries).values_list("voids", flat=True))
    return [entry for entry in entries if entry.pk not in voided]


def post_sheet(
    turn: Turn, account: Subject, read: LedgerSheet, *, replace_opening: bool, check_balance: bool
) -> LedgerImport:
    read.sheet.refuse_problems()
    opening = opening_entries(turn, account)
    opening_cash = sum(entry.amount if entry.to_account_id else -entry.amount for entry in opening)
    replaced = opening_cash if replace_opening else 0
    items = _to_post(turn, read, turn.cash(account) - replaced, opening_cash - replaced, check_balance)
    days = [item.day for item in items if item.day is not None]
    if not days:
        raise bad_file("No row has both a date and an amount, so there is nothing to import.")
    notes = read.notes + _warnings(turn, account, items, opening_cash - replaced)

    for item in items:
        memo = item.memo = item.memo or "Imported entry"
        did = f"{'received' if item.amount > 0 else 'spent'} {turn.money(abs(item.amount))}"
        event = turn.record(
            "files.entry", account, f"{account} {did}: {memo}", secret=item.secret, day=item.day
        )
        # Overdrafts in an old ledger are long past, and would only fill the inbox.
        turn.post(event, item.amount, item.category, memo, target=account, alert=False)
        turn.log.write_if_full()
    for entry in opening if replace_opening else ():
        text = f"An imported ledger replaced the opening cash of {account}."
        reverse(turn, turn.record("files.opening", account, text, day=entry.day), entry)
    turn.log.write()
    for model in (Event, Entry):
        statistics.refresh(model, len(items))
    return LedgerImport(
        imported=len(items),
        first_day=min(days),
        last_day=max(days),
        money_in=sum(item.amount for item in items if item.amount > 0),
        money_out=-sum(item.amount for item in items if item.amount < 0),
        opening_replaced=replaced,
        balance=turn.cash(account),
        lines=items[:SHOWN_LINES],
        notes=notes,
    )


def _to_post(game: Game, read: LedgerSheet, held: int, opening_kept: int, check_balance: bool) -> list[Item]:
    """Oldest first. `held` is what the account has without them, and `opening_kept` the opening cash in that."""
    items = _oldest_first(read.items)
    first = next((item for item in items if item.balance is not None), None)
    if first is None:
        return items
    carried = (first.balance or 0) - sum(item.amount for item in items[: items.index(first) + 1])
    is_stated = first is items[0] and not first.amount
    if check_balance:
        if carried not in (0, held) and (held or not is_stated):
            starts = f"The sheet starts from {game.money(carried)}, but the account from {game.money(held)}."
            read.sheet.problem(first.row, "balance", f"{starts} {_remedy(held, opening_kept, is_stated)}")
        for item, expected in _mismatches(items):
            sums = (
                f"It shows {game.money(item.balance or 0)}, but the amounts come to {game.money(expected)}."
            )
            read.sheet.problem(item.row, "balance", sums)
        read.sheet.refuse_problems()
    if is_stated and not held:
        first.amount, first.category, first.memo = carried, OPENING, first.memo or "Brought forward"
    return [item for item in items if item.amount]


def _remedy(held: int, opening_kept: int, is_stated: bool) -> str:
    if held != opening_kept:
        return "Import any earlier part of the ledger first, or do not check the balance."
    steps = [] if is_stated else ["give the sheet a first row with just that balance"]
    steps += ["tick “Replace the opening cash”"] if opening_kept else []
    return f"To start from the sheet's figure, {listed(steps)}."


def _oldest_first(items: list[Item]) -> list[Item]:
    """The balances tell which way a sheet runs; failing them, the dates do."""

    def disorder(order: list[Item]) -> tuple[int, int]:
        backwards = sum((later.day or 0) < (earlier.day or 0) for earlier, later in pairwise(order))
        return sum(1 for _ in _mismatches(order)), backwards

    return min(items, items[::-1], key=disorder)


def _mismatches(items: list[Item]) -> Iterator[tuple[Item, int]]:
    """One slip is one mismatch, whether the rows below carry it on or not."""
    by_amounts = by_last_shown = None
    for item in items:
        if by_amounts is None or by_last_shown is None:
            by_amounts = by_last_shown = item.balance
            continue
        by_amounts, by_last_shown = by_amounts + item.amount, by_last_shown + item.amount
        if item.balance in (by_amounts, by_last_shown):
            by_amounts = by_last_shown = item.balance
        elif item.balance is not None:
            yield item, by_amounts
            by_last_shown = item.balance


def _warnings(game: Game, account: Subject, items: list[Item], opening_kept: int) -> list[str]:
    notes = []
    if opening_kept:
        notes.append(
            f"The opening cash of {game.money(opening_kept)} stays, on top of these entries. "
            "If the sheet already accounts for it, replace it."
        )
    days = [item.day or 0 for item in items]
    posted = Entry.objects.filter(day__range=(min(days), max(days)))
    known = {
        (day, sign * amount, memo)
        for side, sign in (("to_account", 1), ("from_account", -1))
        for day, amount, memo in posted.filter(**{side: account.pk}).values_list("day", "amount", "memo")
    }
    if repeats := sum((item.day, item.amount, item.memo) in known for item in items):
        notes.append(
            f"The account already had {repeats:,} of these, with the same date, amount and description."
        )
    return notes
