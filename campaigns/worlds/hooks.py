from collections.abc import Iterable
from dataclasses import dataclass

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
    jump: int | None  # Its range in parsecs, if it travels by the parsec.
    bound_for: Place | None
    # The ends of its voyage, where they are worlds: the lane diagram has no places.
    origin: World | None = None
    destination: World | None = None


MARKERS: Hook[Game, [], Iterable[Marker]] = Hook()

# Panels of a world's page: what a subsystem makes of it, and the button to override that.
WORLD_PANELS: Hook[Game, [World], Iterable[Panel]] = Hook()
