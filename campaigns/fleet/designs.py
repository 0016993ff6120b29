"""Ship designs to start from: the games' own, and the referee's."""

from functools import cache

from campaigns.core.game import Game
from campaigns.core.registry import app_of
from campaigns.fleet.models import Design


@cache
def standard(preset: str | None = None) -> list[Design]:
    """Those of one preset's game, or of every game. They are shared, so change none."""
    return [
        Design(
            key=key, name=row["title"], posts=row["posts"], opening_cash=row["opening_cash"], **row["ship"]
        )
        for key, row in app_of(__name__).tables["designs"].items()
        if preset is None or preset in row["presets"]
    ]


def offered(game: Game) -> list[Design]:
    return [*standard(game.campaign.preset), *game.rows(Design)]


def key_of(name: str) -> str:
    return "_".join(name.casefold().split())


def named(game: Game, text: str) -> Design | None:
    """By its key or its name. Another game's design is found too, though no form offers it."""
    key = key_of(text)

    def among(designs: list[Design]) -> Design | None:
        return next((design for design in designs if key in (design.key, key_of(design.name))), None)

    return among(standard()) or among(game.rows(Design))
