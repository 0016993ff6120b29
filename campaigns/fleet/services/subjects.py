"""What ships and characters have in common: opening an account, and leaving the game."""

from campaigns.core.models import Subject
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.selectors import has_history

OPENING = "opening"
OPENING_EVENT = "fleet.opening"


def open_account(turn: Turn, subject: Subject, cash: int) -> None:
    if cash:
        event = turn.record(
            OPENING_EVENT,
            subject,
            f"{subject} opened its books with {turn.money(cash)}."
            if subject.is_ship
            else f"{subject} started with {turn.money(cash)}.",
        )
        turn.post(event, cash, OPENING, "Opening cash", target=subject)


def mark_retired(turn: Turn, subject: Subject) -> None:
    # Rows that point at its account hold another object for it, and the clock may still be running.
    subject.retired_day = turn.many(Subject, [subject.pk])[subject.pk].retired_day = turn.day


def delete_if_unused(turn: Turn, subject: Subject) -> None:
    if has_history(turn, subject):
        raise Refusal(f"{subject} has a history, and so can be retired but not deleted.")
    turn.remove(subject)
    turn.summary = f"Deleted {subject}"
