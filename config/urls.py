from importlib import import_module
from importlib.util import find_spec

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path

from campaigns.core import registry
from campaigns.dashboard import api as dashboard_api
from campaigns.dashboard import urls as dashboard_urls
from campaigns.doors import api_docs
from campaigns.files import api as files_api
from campaigns.files import urls as files_urls
from samples import api as samples_api
from samples import urls as samples_urls


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def patterns(app: registry.GameApp, room: str) -> list[URLPattern]:
    module = f"{app.name}.{room}"
    return list(import_module(module).urlpatterns) if find_spec(module) else []


pages = [path("", include((patterns(app, "urls"), app.label))) for app in registry.game_apps()]
endpoints = [pattern for app in registry.game_apps() for pattern in patterns(app, "api")]

urlpatterns = [
    path("healthz", healthz),
    path("c/<int:campaign>/", include([path("", include("campaigns.doors.urls")), *pages])),
    *(path("api/v1/", include(room.outside_campaigns)) for room in (dashboard_api, files_api, samples_api)),
    path("api/v1/campaigns/<int:campaign>/", include(endpoints)),
    path("api/v1/schema/", api_docs.schema, name="schema"),
    path("api/v1/docs/", api_docs.page, name="api_docs"),
    *(path("", include(room.outside_campaigns)) for room in (dashboard_urls, files_urls, samples_urls)),
    path("", include("campaigns.access.urls")),
]

handler400 = "campaigns.doors.problems.bad_request"
handler404 = "campaigns.doors.problems.not_found"
handler500 = "campaigns.doors.problems.server_error"
