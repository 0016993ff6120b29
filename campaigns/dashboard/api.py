from typing import Any

from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import scope
from campaigns.access.models import PlayerLink
from campaigns.core import actions
from campaigns.core import services as core
from campaigns.core.models import Campaign, Event
from campaigns.core.paging import page_of
from campaigns.core.registry import app_of
from campaigns.core.serializers import ActionSerializer, EventSerializer
from campaigns.dashboard import corrections, selectors, services
from campaigns.dashboard.serializers import (
    CampaignChange,
    CampaignSerializer,
    EventFilters,
    HouseRulesSerializer,
    LinkOrder,
    LinkSerializer,
    NewCampaignOrder,
    UpcomingSerializer,
)
from campaigns.doors.endpoints import (
    CampaignView,
    Paging,
    body_of,
    endpoint,
    listing,
    once,
    page_response,
    page_shape,
    read,
    read_list,
    require_unlimited_token,
    validated,
    verb,
)
from campaigns.fleet.serializers.filters import ByShipOrCharacter

APP = app_of(__name__)


class Campaigns(APIView):
    @extend_schema(
        operation_id="get_campaigns",
        tags=[APP.label],
        parameters=[Paging],
        responses=page_shape(CampaignSerializer),
    )
    def get(self, request: Any) -> Response:
        page = page_of(
            scope.campaigns_of(request.user, request.auth), **validated(Paging, request.query_params.dict())
        )
        return page_response(request, page, CampaignSerializer(page.rows, many=True).data)

    @extend_schema(
        operation_id="post_campaigns",
        tags=[APP.label],
        request=NewCampaignOrder,
        responses={201: CampaignSerializer},
    )
    def post(self, request: Any) -> Response:
        require_unlimited_token(request)
        order = validated(NewCampaignOrder, body_of(request))
        return Response(
            once(request, lambda: CampaignSerializer(services.create(request.user, **order)).data),
            status=201,
        )


@extend_schema(responses=CampaignSerializer)
def show_campaign(view: CampaignView, request: Request, campaign: int) -> Response:
    return Response(CampaignSerializer(view.game.campaign).data)


@extend_schema(request=CampaignChange, responses=CampaignSerializer)
def change_campaign(view: CampaignView, request: Request, campaign: int) -> Response:
    """Changing `subsystems` or `house_rules` is an action, and can be undone."""
    change = validated(CampaignChange, body_of(request))
    identity = {name: change.pop(name) for name in ("name", "own_dice") if name in change}
    with transaction.atomic():
        previewed = change and view.perform(core.change_settings)["preview"]
        if not previewed:
            Campaign.objects.filter(pk=campaign).update(**identity)
    return Response(CampaignSerializer(scope.game_for(request.user, campaign).campaign).data)


@extend_schema(responses={204: None})
def delete_campaign(view: CampaignView, request: Request, campaign: int) -> Response:
    """Deletes the campaign and all its history, for good."""
    services.delete(request.user, view.game.campaign)
    return Response(status=204)


def links(game: Any, **paging: Any) -> Any:
    return page_of(PlayerLink.objects.filter(campaign_id=game.campaign_id), **paging)


def _link(view: CampaignView, pk: int) -> Response:
    return Response(LinkSerializer(actions.find(view.game, PlayerLink, pk), context=view.context).data)


@extend_schema(request=LinkOrder, responses={201: LinkSerializer})
def add_link(view: CampaignView, request: Request, campaign: int) -> Response:
    """A secret, read-only address for players. Below it lie `ledger.csv` and `ledger.json`."""
    order = validated(LinkOrder, body_of(request), view.context)
    # Only the link's id is kept under an idempotency key, never its secret.
    response = _link(view, once(request, lambda: services.add_link(**order).pk, campaign))
    response.status_code = 201
    return response


@extend_schema(responses=LinkSerializer)
def show_link(view: CampaignView, request: Request, campaign: int, pk: int) -> Response:
    return _link(view, pk)


@extend_schema(responses={204: None})
def revoke_link(view: CampaignView, request: Request, campaign: int, pk: int) -> Response:
    once(request, lambda: actions.find(view.game, PlayerLink, pk).delete(), campaign)
    return Response(status=204)


outside_campaigns = [path("campaigns/", Campaigns.as_view())]

urlpatterns = [
    endpoint("", APP, get=show_campaign, patch=change_campaign, delete=delete_campaign),
    verb("advance/", core.advance),
    verb("undo/", core.undo),
    verb("calendar/", core.set_calendar),
    verb("settings/", core.change_settings),
    read("house-rules/", selectors.rules_in_force, HouseRulesSerializer),
    read_list("actions/", selectors.history, ActionSerializer, filters=ByShipOrCharacter),
    read_list("events/", selectors.events, EventSerializer, filters=EventFilters),
    read("events/<int:pk>/", selectors.one_event, EventSerializer, on=Event),
    verb("events/<int:pk>/dismiss/", core.dismiss),
    verb("events/<int:pk>/reveal/", core.reveal),
    verb("events/<int:pk>/correct/", corrections.correct_event),
    read_list("coming/", selectors.coming, UpcomingSerializer, filters=ByShipOrCharacter),
    verb("events/dismiss/", core.dismiss_all),
    endpoint("links/", APP, get=listing(links, LinkSerializer), post=add_link, needs_writing_token=True),
    endpoint("links/<int:pk>/", APP, get=show_link, delete=revoke_link, needs_writing_token=True),
]
