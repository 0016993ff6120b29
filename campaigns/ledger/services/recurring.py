"""Entries that repeat: rent, a pension, protection money."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.turn import Turn
from campaigns.ledger.models import Recurring
from campaigns.ledger.schedule import last_day_of, next_payment
from campaigns.ledger.serializers import RecurringSerializer
from campaigns.ledger.services.entries import record_payment


@action("Add a recurring entry", RecurringSerializer, returns=RecurringSerializer)
def add_recurring(turn: Turn, **terms: Any) -> Recurring:
    """It is posted as each week, month, quarter or year closes."""
    recurring = turn.add(Recurring(**{"first_day": turn.day, **terms}))
    turn.summary = f"Added the recurring entry “{recurring}”"
    return recurring


@action(
    "Change the recurring entry", RecurringSerializer, on=Recurring, edits=True, returns=RecurringSerializer
)
def edit_recurring(turn: Turn, recurring: Recurring, **terms: Any) -> Recurring:
    """The change applies to the whole of the present period."""
    turn.summary = f"Changed the recurring entry “{recurring}”"
    return turn.change(recurring, **terms)


@action("Stop it", on=Recurring)
def delete_recurring(turn: Turn, recurring: Recurring) -> None:
    turn.remove(recurring)
    turn.summary = f"Stopped the recurring entry “{recurring}”"


def next_due(turn: Turn) -> int | None:
    return min((next_payment(turn, recurring)[0].last for recurring in turn.rows(Recurring)), default=None)


def post_income(turn: Turn) -> None:
    _post(turn, [recurring for recurring in turn.rows(Recurring) if recurring.from_account is None])


def post_costs(turn: Turn) -> None:
    _post(turn, [recurring for recurring in turn.rows(Recurring) if recurring.from_account is not None])


def _post(turn: Turn, entries: list[Recurring]) -> None:
    for recurring in entries:
        period, amount = next_payment(turn, recurring)
        if period.last != turn.day:
            continue
        if amount:
            sides = (recurring.from_account, recurring.to_account)
            memo = (
                recurring.memo
                if amount == recurring.amount
                else f"{recurring.memo}, part of a {recurring.every}"
            )
            record_payment(
                turn, "ledger.recurring", *sides, amount, memo, recurring.category, secret=recurring.secret
            )
        if (last_day := last_day_of(recurring)) is not None and last_day <= turn.day:
            turn.remove(recurring)
