from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rest_framework.fields import Field

from campaigns.core.game import Game
from campaigns.core.registry import Hook
from campaigns.doors.hooks import Panel
from campaigns.worlds.models import Place, World


@dataclass(frozen=True)
class Marker:
    """A ship, as the map and the suggestions need it."""

    pk: int
    name: str
    url: str
    world: World | None
    place: Place | None  # Where it is or, under way, where it left.
    jump: int | None  # Its rating, if it travels by jump.
    reach: int | None  # The parsecs that count as in range; None where it keeps to the lanes.
    bound_for: Place | None
    # The ends of its voyage, where they are worlds: the lane diagram has no places.
    origin: World | None = None
    destination: World | None = None


@dataclass(frozen=True)
class Traits:
    """A subsystem's few figures for a world, typed in with a new one and listed beside its name."""

    # Optional inputs, each with a label.
    fields: dict[str, Field]
    # Called as apply(turn, world, **typed), if any was typed.
    apply: Callable[..., Any]
    # Gives an object with the value in force of each, as an attribute.
    read: Callable[[Game, World], Any]


# The game is None when the API's schema is being drawn up.
WORLD_TRAITS: Hook[Any, [], Traits] = Hook()

# The ship of this id, or those at this world, or with neither all of them.
MARKERS: Hook[Game, [int | None, World | None], Iterable[Marker]] = Hook()

# Panels of a world's page: what a subsystem makes of it, and the button to override that.
WORLD_PANELS: Hook[Game, [World], Iterable[Panel]] = Hook()
