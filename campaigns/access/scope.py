"""The one place that decides which campaigns a referee or a link can reach."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from campaigns.access.models import PlayerLink, Token
from campaigns.core.compiled import Compiled, blank, can_be_id
from campaigns.core.game import STATE, Game
from campaigns.core.models import Campaign


def _refereed_by(referee_id: Any) -> QuerySet[Campaign]:
    return Campaign.objects.filter(membership__referee=referee_id)


_CAMPAIGN = Compiled(lambda: _refereed_by(blank("referee")).filter(pk=blank("pk")))
_LINK = Compiled(lambda: PlayerLink.objects.filter(secret=blank("secret")))
_LINKED = Compiled(lambda: Campaign.objects.filter(pk=blank("pk")))


def campaigns_of(referee: Any, token: Token | None = None) -> QuerySet[Campaign]:
    campaigns = _refereed_by(referee.pk).select_related("state")
    return campaigns.filter(pk=token.campaign_id) if token and token.campaign_id else campaigns


def game_for(referee: Any, pk: int, token: Token | None = None) -> Game:
    if can_be_id(pk) and (token is None or token.campaign_id in (None, pk)):
        return _game(_CAMPAIGN.rows(referee=referee.pk, pk=pk))
    raise Http404("There is no such campaign.")


def game_by_link(secret: str) -> tuple[PlayerLink, Game]:
    for link in _LINK.rows(secret=secret):
        return link, _game(_LINKED.rows(pk=link.campaign_id))
    raise Http404("There is no such link.")


def _game(found: list[Campaign]) -> Game:
    for campaign in found:
        for state in STATE.rows(pk=campaign.pk):
            campaign.state = state
            return Game(campaign)
    raise Http404("There is no such campaign.")
