from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.doors.hooks import Link, Panel

from .models import Claim


def tabs(game: Game, subject: Subject) -> list[Link]:
    return [Link("Claims", f"{subject.get_absolute_url()}claims/")] if subject.is_ship else []


def player_panels(game: Game, subject: Subject) -> list[Panel]:
    claims = game.rows(Claim, ship=subject) if subject.is_ship else []
    shown = [(claim.name, claim.yielded) for claim in claims]
    return [Panel("prospecting/player.html", {"claims": shown})] if shown else []
