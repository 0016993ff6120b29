from collections.abc import Callable
from functools import partial
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core import actions
from campaigns.core.fields import Order
from campaigns.core.models import Subject
from campaigns.core.registry import app_of
from campaigns.dashboard.serializers import CampaignSerializer
from campaigns.doors.endpoints import (
    CampaignView,
    body_of,
    endpoint,
    once,
    read,
    read_list,
    require_unlimited_token,
    validated,
    verb,
)
from campaigns.files import downloads, recap, serializers, services, tables

APP = app_of(__name__)


class ArchiveImport(APIView):
    @extend_schema(
        operation_id="post_campaigns_import",
        tags=[APP.label],
        request={MultiPartParser.media_type: serializers.ArchiveOrder},
        responses={
            201: CampaignSerializer,
            200: {"type": "object", "description": "A preview: its id is null."},
        },
    )
    def post(self, request: Any) -> Response:
        """Makes a new campaign from an archive."""
        require_unlimited_token(request)
        order = validated(serializers.ArchiveOrder, body_of(request))
        make = partial(services.import_archive, request.user, **order)
        return Response(make()) if order["preview"] else Response(once(request, make), status=201)


def download(
    route: str,
    make: Callable[..., Any],
    kinds: tuple[str, ...],
    form: Any = Order,
    on: Any = None,
    **view: Any,
) -> URLPattern:
    """A GET that answers with a file, from `make(game, [row], **form)`."""
    responses = {
        (200, downloads.TYPES[kind].partition(";")[0]): OpenApiTypes.OBJECT
        if kind == "json"
        else OpenApiTypes.BINARY
        for kind in kinds
    }

    @extend_schema(parameters=[] if form is Order else [form], responses=responses, description=make.__doc__)
    def get(view: CampaignView, request: Any, campaign: int, pk: int = 0) -> Any:
        row = [actions.find(view.game, on, pk)] if on else []
        return make(view.game, *row, **view.query(form))

    def whatever_is_accepted(view: CampaignView, request: Any, force: bool = False) -> Any:
        return APIView.perform_content_negotiation(view, request, force=True)

    return endpoint(route, APP, get=get, perform_content_negotiation=whatever_is_accepted, **view)


outside_campaigns = [path("campaigns/import/", ArchiveImport.as_view())]

SHEETS = serializers.SheetFilters.KINDS

urlpatterns = [
    download("archive/", downloads.archive, ("zip",), needs_writing_token=True),
    download(
        "accounts/<int:pk>/export/",
        downloads.ledger,
        serializers.LedgerExportFilters.KINDS,
        serializers.LedgerExportFilters,
        Subject,
    ),
    verb("accounts/<int:pk>/import/", services.import_ledger),
    download("worlds/export/", downloads.all_worlds, SHEETS, serializers.SheetFilters),
    verb("worlds/import/", services.import_worlds),
    download("house-rules/export/", downloads.house_rules, ("json",)),
    verb("house-rules/import/", services.import_house_rules),
    read_list("tables/", tables.in_play, serializers.TableSerializer),
    download("tables/export/", downloads.rule_table, SHEETS, serializers.TableFilters),
    verb("tables/import/", services.import_table),
    read("recap/", recap.recap, serializers.RecapSerializer, filters=serializers.RecapFilters),
]
