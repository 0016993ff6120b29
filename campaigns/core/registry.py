"""How an app joins the game: one registration, with its house rules, clock steps and answers."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from django.apps import AppConfig, apps

if TYPE_CHECKING:
    from campaigns.core.game import Game
    from campaigns.core.turn import Turn

Asker = TypeVar("Asker", bound="Game")
Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


class Phase(IntEnum):
    """The order of the clock's steps. The first three close a day; the rest open the next."""

    INCOME = 1
    COSTS = 2
    STANDING = 3
    UNDER_WAY = 4
    ARRIVALS = 5
    DEADLINES = 6


@dataclass(frozen=True)
class Step:
    """Work that falls due as time passes. `run` handles all of its subjects at once.

    `due` gives the next day it has work, or None, and may read only the working set. A closing step
    runs as the clock leaves that day; an opening step runs as the clock reaches it.
    """

    phase: Phase
    due: Callable[["Turn"], int | None]
    run: Callable[["Turn"], None]


@dataclass(frozen=True)
class Answer:
    hook: "Hook[Any, ..., Any]"
    reply: Callable[..., Any]


class Hook(Generic[Asker, Arguments, Reply]):
    """A typed question or announcement. Calling it collects a reply from each app that is on."""

    def answered_by(self, reply: Callable[Concatenate[Asker, Arguments], Reply]) -> Answer:
        return Answer(self, reply)

    @cached_property
    def answers(self) -> list[tuple["GameApp", Callable[..., Reply]]]:
        return [
            (app, answer.reply) for app in game_apps() for answer in app.part.answers if answer.hook is self
        ]

    def __call__(self, game: Asker, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Reply]:
        return [reply(game, *args, **kwargs) for app, reply in self.answers if game.is_on(app)]

    def of(
        self, app: "GameApp", game: Asker, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> list[Reply]:
        """The replies of one app, on or off."""
        return [reply(game, *args, **kwargs) for owner, reply in self.answers if owner is app]

    def all(self, game: Asker, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Any]:
        """For a hook whose replies are each several things: all of them, in one list."""
        replies: list[Any] = self(game, *args, **kwargs)
        return [thing for reply in replies for thing in reply]


@dataclass(frozen=True)
class Part:
    """All that an app adds to the game."""

    rules: type | None = None
    steps: Sequence[Step] = ()
    answers: Sequence[Answer] = ()


class GameApp(AppConfig):
    """Apps take their turns, within a phase or a hook, in the order of INSTALLED_APPS."""

    default = False
    # A subsystem can be switched off, and says in a sentence what it does.
    subsystem = False
    summary = ""

    def __init_subclass__(cls) -> None:
        cls.default = True

    def register(self) -> Part:
        return Part()

    @cached_property
    def part(self) -> Part:
        return self.register()

    @cached_property
    def tables(self) -> dict[str, Any]:
        path = Path(self.path) / "tables.toml"
        return tomllib.loads(path.read_text("utf-8"), parse_float=Decimal) if path.exists() else {}

    def preset(self, name: str) -> dict[str, Any]:
        return dict(self.tables.get("presets", {}).get(name, {}))


@cache
def game_apps() -> list[GameApp]:
    return [app for app in apps.get_app_configs() if isinstance(app, GameApp)]


def subsystems() -> list[GameApp]:
    return [app for app in game_apps() if app.subsystem]


@cache
def app_of(module: str) -> GameApp:
    """The app that a module belongs to."""
    app = apps.get_containing_app_config(module)
    assert isinstance(app, GameApp), f"{module} is in no game app"
    return app
