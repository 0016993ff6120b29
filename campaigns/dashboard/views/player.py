"""What a player's link opens. There is no account: the address is the secret."""

from collections.abc import Callable
from functools import wraps
from hashlib import blake2b

from defusedcsv import csv
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from markupsafe import Markup
from rest_framework.exceptions import ValidationError
from rest_framework.utils.urls import replace_query_param

from campaigns.access import scope
from campaigns.access.models import PlayerLink
from campaigns.core.actions import find
from campaigns.core.compiled import Statement
from campaigns.core.game import Game
from campaigns.core.models import Subject, subject_model
from campaigns.core.paging import PAGE_ROWS
from campaigns.dashboard import players
from campaigns.dashboard.serializers import Window
from campaigns.doors import problems
from campaigns.doors.endpoints import validated
from campaigns.ledger import selectors as ledger

# Few enough that the rest of the page is within reach on a phone.
FIRST_LINES = 12

_UNCHANGED = Statement(
    """
    SELECT 1 FROM access_playerlink AS link JOIN core_campaign AS campaign ON campaign.id = link.campaign_id
    WHERE link.secret = $secret AND link.drawn_digest = $digest AND link.drawn_revision = campaign.revision
    """,
    prepared=True,
)


def for_players(view: Callable[[HttpRequest, str], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def private(request: HttpRequest, secret: str) -> HttpResponse:
        try:
            response = view(request, secret)
        except ValidationError as error:
            response = problems.problem(400, " ".join(problems.sentences(error.detail)), error.detail)
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    return private


def _open(secret: str) -> tuple[PlayerLink, Game, Subject]:
    link, game = scope.game_by_link(secret)
    return link, game, find(game, subject_model(link.subject_kind), link.subject_id)


@for_players
def page(request: HttpRequest, secret: str) -> HttpResponse:
    """With `seen`, a poll: it answers 204 unless what the player would see has changed."""
    seen = request.GET.get("seen", "")
    if seen.isalnum() and _UNCHANGED.tuples(secret=secret, digest=seen):
        return HttpResponse(status=204)
    link, game, subject = _open(secret)
    skip = validated(Window, request.GET.dict())["skip"]
    lines = PAGE_ROWS if skip else FIRST_LINES
    context = {
        **players.heading(game, subject),
        **({} if skip else players.overview(game, subject)),
        "ledger": players.ledger_page(game, subject, skip=skip, limit=lines),
        "skip": skip,
        "newer": max(0, skip - PAGE_ROWS),
        "older": skip + lines,
        "style": players.Style(game),
    }
    body = render_to_string("dashboard/books.html", context)
    digest = blake2b(body.encode(), digest_size=16).hexdigest()
    if not skip and (link.drawn_revision, link.drawn_digest) != (game.campaign.revision, digest):
        PlayerLink.objects.filter(pk=link.pk).update(
            drawn_revision=game.campaign.revision, drawn_digest=digest
        )
    if seen == digest:
        return HttpResponse(status=204)
    frame = "dashboard/live.html" if seen else "dashboard/player.html"
    return HttpResponse(
        render_to_string(frame, {"name": subject.name, "body": Markup(body), "digest": digest, "skip": skip})
    )


@for_players
def ledger_json(request: HttpRequest, secret: str) -> HttpResponse:
    _, game, subject = _open(secret)
    window = validated(Window, request.GET.dict())
    found = players.ledger_page(game, subject, **window)
    skip, limit, here = window["skip"], window["limit"], request.build_absolute_uri()
    return JsonResponse(
        {
            "next": replace_query_param(here, "skip", skip + limit) if found.has_older else None,
            "previous": replace_query_param(here, "skip", max(0, skip - limit)) if skip else None,
            "results": found.lines,
        }
    )


@for_players
def ledger_csv(request: HttpRequest, secret: str) -> HttpResponse:
    _, game, subject = _open(secret)
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response.headers["Content-Disposition"] = 'attachment; filename="ledger.csv"'
    columns = ("date", "memo", "category", "amount", "balance")
    writer = csv.writer(response)
    writer.writerow([column.title() for column in columns])
    for line in ledger.every_line(game, subject):
        shown = players.public_line(subject, line)
        writer.writerow([shown[column] for column in columns])
    return response
