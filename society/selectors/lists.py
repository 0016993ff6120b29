"""The rows that the API lists."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.core.game import Game
from campaigns.core.paging import PAGE_ROWS, Page, page_of
from campaigns.fleet.models import Character
from society.models import Company, Occasion, SocChange


def owned(model: Any, game: Game, character: Character | None = None) -> QuerySet[Any]:
    found: QuerySet[Any] = game.query(model)
    if issubclass(model, Occasion):
        found = found.filter(Q(lasting=True) | Q(day__gte=game.calendar.quarter(game.day).first))
    if character is None:
        return found
    theirs = Q(character=character)
    return found.filter(theirs | Q(companion=character) if model is Company else theirs)


def soc_changes(
    game: Game, character: Character, *, cursor: str | None = None, limit: int = PAGE_ROWS
) -> Page:
    """Every change of a character's SOC, newest first."""
    changes = SocChange.objects.filter(campaign_id=game.campaign_id, character=character.pk)
    return page_of(changes, descending=True, cursor=cursor, limit=limit)
