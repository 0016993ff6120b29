"""REST endpoints, made from services and selectors. An app's api.py is a list of these."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns.access import scope
from campaigns.core import actions, idempotency
from campaigns.core.actions import Outcome, Service
from campaigns.core.fields import IntegerField, Order
from campaigns.core.game import Game
from campaigns.core.models import GameRow
from campaigns.core.paging import MOST_ROWS, Listing, Page, page_of
from campaigns.core.registry import GameApp, app_of
from campaigns.core.serializers import EventSerializer
from campaigns.doors.schema import shape_name

Handler = Callable[..., Any]
# A serializer class.
Shape = Any


class Controls(serializers.Serializer):
    """What every write takes besides its own fields."""

    preview = serializers.BooleanField(default=False, help_text="Show the outcome and change nothing.")
    dice = serializers.DictField(
        child=serializers.ListField(child=IntegerField(allow_null=True)),
        default=dict,
        help_text="Faces by roll key, as a preview lists them. A null face is rolled.",
    )
    salt = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Asks for fresh dice."
    )
    revision = IntegerField(default=None, allow_null=True, help_text="Refuse if the campaign has moved on.")
    allow_overdraft = serializers.BooleanField(default=False)


class Paging(Order):
    cursor = serializers.CharField(required=False, allow_blank=True)
    limit = IntegerField(default=100, min_value=1, max_value=MOST_ROWS)


class CampaignView(APIView):
    app: GameApp
    game: Game

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.game = scope.game_for(request.user, kwargs["campaign"], request.auth)  # type: ignore[arg-type]
        actions.require_on(self.game, self.app)

    @property
    def context(self) -> dict[str, Any]:
        return {"game": self.game, "request": self.request}

    def query(self, shape: Shape) -> dict[str, Any]:
        return validated(shape, filled_in(self.request.query_params), self.context)

    def perform(self, service: Service, pk: int | None = None) -> Outcome:
        data = body_of(self.request)
        key = self.request.headers.get("Idempotency-Key")
        request = actions.Request(data, pk, key=key, **validated(Controls, data))
        return actions.perform(service, self.game.campaign_id, self.request.user.pk, request)  # type: ignore[arg-type]


def once(request: Any, work: Callable[[], Any], campaign: int | None = None) -> Any:
    """For a write that is no action: a repeat of its idempotency key gets the first answer."""
    key, identity = request.headers.get("Idempotency-Key"), [request.method, request.path, body_of(request)]
    return idempotency.once(request.user.pk, key, identity, work, campaign_id=campaign)


def require_unlimited_token(request: Any) -> None:
    if request.auth.campaign_id:
        raise PermissionDenied("A token limited to one campaign cannot create another.")


def validated(shape: Shape, data: Any, context: dict[str, Any] | None = None) -> dict[str, Any]:
    checked = shape(data=data, context=context or {})
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def filled_in(query: QueryDict) -> dict[str, Any]:
    """A form sends its blank boxes too, and they ask for nothing."""
    return {name: value for name, value in query.items() if str(value).strip()}


def body_of(request: Request) -> dict[str, Any]:
    # As a plain dict, a form's missing checkbox is missing, as in JSON, and not false.
    return request.data.dict() if isinstance(request.data, QueryDict) else dict(request.data)


def page_response(request: Request, page: Page, results: Any) -> Response:
    def address(cursor: str | None) -> str | None:
        return cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)

    return Response({"next": address(page.next), "previous": address(page.previous), "results": results})


def endpoint(route: str, app: GameApp, **handlers: Any) -> URLPattern:
    """A route under a campaign. Handlers are named by method, and get (view, request, campaign, **ids)."""
    words = "_".join(re.findall(r"[a-z]+", re.sub(r"<[^>]*>", "one", route))) or "campaign"
    for method in handlers.keys() & set(APIView.http_method_names):
        handlers[method] = extend_schema(operation_id=f"{method}_{words}", tags=[app.label])(handlers[method])
    view: Any = type("Endpoint", (CampaignView,), {"app": app, **handlers})
    pattern: URLPattern = path(route, view.as_view())
    return pattern


def verb(route: str, service: Service) -> URLPattern:
    """A POST that answers with an outcome."""

    @_describes(service, responses=_outcome_shape(service.returns))
    def post(view: CampaignView, request: Request, campaign: int, pk: int | None = None) -> Response:
        return Response(view.perform(service, pk))

    return endpoint(route, service.app, post=post)


def noun(
    route: str,
    model: Any,
    shows: Shape,
    *,
    select: Callable[..., QuerySet[Any]] | None = None,
    only: Mapping[str, Any] | None = None,
    filters: Shape = Order,
    newest_first: bool = False,
    follows_keys: bool = True,
    add: Service | None = None,
    change: Service | None = None,
    remove: Service | None = None,
) -> list[URLPattern]:
    """A list at `route` and its rows below it.

    The list has the rows that match `only` and the filters, unless `select(game, **filters)` finds them.
    Their ships and characters are loaded with them, unless `follows_keys` says that nothing will ask.
    """

    def of_campaign(campaign: Any) -> Any:
        return model.objects.filter(campaign=campaign, **only or {})

    def rows(game: Game, *, cursor: str | None = None, limit: int, **wanted: Any) -> Page:
        if select or wanted:
            found = select(game, **wanted) if select else of_campaign(game.campaign_id).filter(**wanted)
            page = page_of(found, descending=newest_first, cursor=cursor, limit=limit)
        else:
            page = whole.page(campaign=game.campaign_id, cursor=cursor, limit=limit)
        if follows_keys and issubclass(model, GameRow):
            page.rows = game.adopt(model, page.rows)
        return page

    app = app_of(shows.__module__)
    whole = Listing(lambda campaign: [of_campaign(campaign)], descending=newest_first)
    one = reading(lambda game, row: row, shows, on=model)
    return [
        endpoint(route, app, get=listing(rows, shows, filters=filters), **writing(post=add)),
        endpoint(f"{route}<int:pk>/", app, get=one, **writing(patch=change, delete=remove)),
    ]


def read(
    route: str,
    select: Callable[..., Any],
    shows: Shape,
    *,
    on: Any = None,
    filters: Shape = Order,
    change: Service | None = None,
) -> URLPattern:
    """One thing, worked out by `select(game, [row], **filters)`; `change` is its PATCH."""
    get = reading(select, shows, on=on, filters=filters)
    return endpoint(route, app_of(select.__module__), get=get, **writing(patch=change))


def read_list(
    route: str,
    select: Callable[..., Page | Sequence[Any]],
    shows: Shape,
    *,
    on: Any = None,
    filters: Shape = Order,
    add: Service | None = None,
) -> URLPattern:
    """A list that is worked out, as `listing` describes; `add` is its POST."""
    get = listing(select, shows, on=on, filters=filters)
    return endpoint(route, app_of(select.__module__), get=get, **writing(post=add))


def reading(select: Callable[..., Any], shows: Shape, *, on: Any = None, filters: Shape = Order) -> Handler:
    @extend_schema(parameters=_given(filters), responses=shows, description=select.__doc__)
    def get(view: CampaignView, request: Request, campaign: int, pk: int = 0) -> Response:
        row = [actions.find(view.game, on, pk)] if on else []
        return Response(shows(select(view.game, *row, **view.query(filters)), context=view.context).data)

    return get


def listing(
    select: Callable[..., Page | Sequence[Any]], shows: Shape, *, on: Any = None, filters: Shape = Order
) -> Handler:
    """A GET of a list. `select` is given `cursor` and `limit`; a short list may ignore them and come whole."""

    @extend_schema(
        parameters=[*_given(filters), Paging], responses=page_shape(shows), description=select.__doc__
    )
    def get(view: CampaignView, request: Request, campaign: int, pk: int = 0) -> Response:
        row = [actions.find(view.game, on, pk)] if on else []
        found = select(view.game, *row, **view.query(filters), **view.query(Paging))
        page = found if isinstance(found, Page) else Page(list(found), None, None)
        return page_response(request, page, shows(page.rows, many=True, context=view.context).data)

    return get


def writing(**services: Service | None) -> dict[str, Handler]:
    """Handlers that write a noun, and answer with what the service returns."""
    return {method: _write(method, service) for method, service in services.items() if service}


def _write(method: str, service: Service) -> Handler:
    status = {"post": 201, "patch": 200, "delete": 204}[method]

    # A preview creates nothing, and so answers 200.
    @_describes(
        service,
        responses={204: None} if method == "delete" else dict.fromkeys((200, status), service.returns),
    )
    def write(view: CampaignView, request: Request, campaign: int, pk: int | None = None) -> Response:
        outcome = view.perform(service, pk)
        if method == "delete":
            return Response(status=status)
        return Response(outcome["result"], status=200 if outcome["preview"] else status)

    return write


def _describes(service: Service, responses: Any) -> Callable[[Handler], Handler]:
    def describe(handler: Handler) -> Handler:
        handler.service = service  # type: ignore[attr-defined]
        shape = _request_shape(service.takes)
        described: Handler = extend_schema(
            request=shape, responses=responses, summary=service.label, description=service.run.__doc__
        )(handler)
        return described

    return describe


def _given(filters: Shape) -> list[Any]:
    return [] if filters is Order else [filters]


@cache
def _request_shape(takes: Any) -> Any:
    def get_fields(self: Any) -> dict[str, Any]:
        return {**takes.get_fields(self), **Controls().get_fields()}

    return type(f"{shape_name(takes)}Write", (takes,), {"get_fields": get_fields})


@cache
def page_shape(shows: Any) -> Any:
    fields = {name: serializers.CharField(allow_null=True) for name in ("next", "previous")}
    return inline_serializer(f"{shape_name(shows)}Page", {**fields, "results": shows(many=True)})


@cache
def _outcome_shape(returns: Any) -> Any:
    fields = {
        "action": serializers.IntegerField(allow_null=True, help_text="Null for a preview, and for undo."),
        "revision": serializers.IntegerField(),
        "preview": serializers.BooleanField(),
        "summary": serializers.CharField(),
        "date": serializers.CharField(),
        "day": serializers.IntegerField(),
        "result": returns() if returns else serializers.DictField(),
        "more_events": serializers.IntegerField(help_text="How many events there are beyond the first 500."),
        "events": EventSerializer(many=True),
    }
    return inline_serializer(f"{shape_name(returns) if returns else ''}Outcome", fields)
