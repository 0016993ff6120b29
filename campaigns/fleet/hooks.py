"""Where subsystems meet: what the fleet asks of them, and tells them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from campaigns.core.fields import Order
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.registry import Hook
from campaigns.core.turn import Turn
from campaigns.fleet.models import Cargo, Character, CrewPost, Passenger, Ship
from campaigns.worlds.models import World

Fuel = Literal["refined", "unrefined", "skimmed"]


@dataclass(frozen=True)
class Trip:
    # "local" stays within one hex.
    by: Literal["jump", "parsec", "lane", "local"]
    origin: World | None
    # None for an empty hex.
    destination: World | None
    days: int
    parsecs: int | None = None
    # On lanes, at hyperdrive ×1.
    hours: int | None = None
    fuel: Fuel = "refined"
    # How many travel, by passage: those aboard, or a load being weighed up.
    passengers: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    amount: int
    category: str
    memo: str


@dataclass(frozen=True)
class Section:
    """A part of the new-ship form, and an optional object in the body of POST ships/."""

    name: str
    label: str
    takes: type[Order]
    # Called as apply(turn, ship=ship, **fields) once the ship has its crew and cash.
    apply: Callable[..., Any]
    # Whether a fresh form has it ticked.
    usual: bool = False
    help: str = ""


@dataclass(frozen=True)
class Retirement:
    """`last_day` is the last that the subject is charged for: the day before it retires."""

    subject: Ship | Character
    last_day: int
    # Who was paying a character's living, before their post ended.
    living_payer: Subject | None = None


# The bills of a trip, which the fleet posts as the ship leaves.
TRIP_COSTS: Hook[Game, [Ship, Trip], Iterable[Cost]] = Hook()
# Sentences on why a ship cannot leave. The referee can overrule them.
DEPARTURE_BLOCKS: Hook[Game, [Ship], Iterable[str]] = Hook()
# Whether a subsystem already charges this character for their living.
LIVING_PAID: Hook[Game, [Character], bool] = Hook()
# Whether the holder of this post draws none of its pay.
WORKS_FOR_SHARES: Hook[Game, [CrewPost], bool] = Hook()
# What a ship is worth to its owners beyond its cash: its value, less its debts.
NET_WORTH: Hook[Game, [Ship], int] = Hook()
# The game is None when the API's schema is being drawn up.
NEW_SHIP_SECTIONS: Hook[Any, [], Iterable[Section]] = Hook()

# The ship is about to leave where it is. The trip is None if the referee is simply moving it.
LEAVING: Hook[Turn, [Ship, Trip | None], None] = Hook()
# The ship is now at `ship.world`, or in no world's port. True if it came by a voyage, False if it was placed.
ARRIVED: Hook[Turn, [Ship, bool], None] = Hook()
# The referee is about to take this off by hand, or change it. Raise a Refusal to send them elsewhere.
HANDLING: Hook[Turn, [Cargo | Passenger], None] = Hook()
# The ship has just paid a docking fee of this amount at `ship.world`.
DOCKING_PAID: Hook[Turn, [Ship, int], None] = Hook()
# The referee is about to give a character these values.
EDITING_CHARACTER: Hook[Turn, [Character, Mapping[str, Any]], None] = Hook()
# The ship's bookkeeping is about to change: settle the days up to this one under the old books.
CHANGING_BOOKS: Hook[Turn, [Ship, int], None] = Hook()
# Settle what is owed: the subject is about to retire, and its crew posts have just been given a last day.
RETIRING: Hook[Turn, [Retirement], None] = Hook()
