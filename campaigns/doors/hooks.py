"""What an app can add to the shared pages. A subject is always given as a `Ship` or a `Character`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from campaigns.core.game import Game
from campaigns.core.registry import Hook
from campaigns.doors.charts import Band, Line


@dataclass(frozen=True)
class Link:
    title: str
    url: str
    # Lower comes first.
    order: int = 50

    @property
    def stands_apart(self) -> bool:
        """Housekeeping stands apart from the pages of play."""
        return self.order >= 85


@dataclass(frozen=True)
class Panel:
    """A template and all that it may see."""

    template: str
    context: dict[str, Any] = field(default_factory=dict)
    order: int = 50


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    # A warning stands out on the subject's card and page.
    warning: bool = False
    secret: bool = False


NAVIGATION: Hook[Game, [], Iterable[Link]] = Hook()
# Those with an order below 50 stand with the ships, and the rest under what just happened.
DASHBOARD_PANELS: Hook[Game, [], Iterable[Panel]] = Hook()

TABS: Hook[Game, [Any], Iterable[Link]] = Hook()
# Short facts for a subject's card and the head of its pages. Its players see those that are not secret.
FACTS: Hook[Game, [Any], Iterable[Fact]] = Hook()
# Buttons in the head of a subject's pages, and on its card.
BUTTONS: Hook[Game, [Any], Iterable[Panel]] = Hook()

# Where a subject's cash is heading, drawn after its history on the cash chart. X is the day.
CASH_OUTLOOK: Hook[Game, [Any], Iterable[Line | Band]] = Hook()
# Links to forms (see `action_url`) by which a subject could borrow this much.
WAYS_TO_BORROW: Hook[Game, [Any, int], Iterable[Link]] = Hook()

# Panels of a player's page. Their context is the allow-list: plain values worked out for players, never a
# row or the game. The `money` and `date` tags work in them; ids, roll keys and buttons have no place there.
PLAYER_PANELS: Hook[Game, [Any], Iterable[Panel]] = Hook()


def in_order(things: Iterable[Any]) -> list[Any]:
    return sorted(things, key=lambda thing: thing.order)
