from functools import partial
from typing import Any

from django.urls import URLPattern

from campaigns.core.actions import Service
from campaigns.doors.endpoints import noun, read, read_list
from campaigns.fleet.models import Character
from campaigns.fleet.serializers.filters import ByCharacter
from society.selectors import lists
from society.selectors.report import report
from society.serializers.standing import ReportSerializer, SocChangeSerializer
from society.services import belongings, reputation, standing


def characters_rows(route: str, add: Service, change: Service, remove: Service) -> list[URLPattern]:
    model: Any = change.on
    select = partial(lists.owned, model)
    return noun(
        route,
        model,
        change.returns,
        select=select,
        filters=ByCharacter,
        add=add,
        change=change,
        remove=remove,
    )


urlpatterns = [
    read(
        "characters/<int:pk>/standing/",
        report,
        ReportSerializer,
        on=Character,
        change=standing.change_standing,
    ),
    read_list("characters/<int:pk>/standing/history/", lists.soc_changes, SocChangeSerializer, on=Character),
    *characters_rows("assets/", belongings.add_asset, belongings.edit_asset, belongings.remove_asset),
    *characters_rows("items/", belongings.buy_item, belongings.edit_item, belongings.remove_item),
    *characters_rows("company/", reputation.note_company, reputation.edit_company, reputation.remove_company),
    *characters_rows(
        "publicity/", reputation.note_publicity, reputation.edit_publicity, reputation.remove_publicity
    ),
    *characters_rows("convictions/", reputation.convict, reputation.edit_conviction, reputation.quash),
]
