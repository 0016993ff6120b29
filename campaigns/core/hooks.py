"""What the core asks of every app, and what any page can ask about a subject."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.registry import Hook
from campaigns.core.turn import Turn


@dataclass(frozen=True)
class Upcoming:
    """A bill, an arrival or a deadline."""

    day: int
    subject: Subject
    text: str
    # What it will do to the subject's cash, where that is known: a bill is negative.
    amount: int | None = None
    secret: bool = False


# The next occurrence of whatever is coming for a subject (a `Ship` or a `Character`).
UPCOMING: Hook[Game, [Subject], Iterable[Upcoming]] = Hook()

# What an app has in hand, for one ship or (None) for any, as phrases: "2 lots of freight aboard Wren".
# While there is any, the subsystem cannot be switched off, nor the ship's bookkeeping changed.
OPEN_BUSINESS: Hook[Game, [Subject | None], Iterable[str]] = Hook()

# Told only to a subsystem that has just been switched off: its steps will not run, so it settles its days now.
SWITCHED_OFF: Hook[Turn, [], None] = Hook()

# Sentences about anything in a campaign that does not add up.
AUDIT: Hook[Game, [], Iterable[str]] = Hook()
