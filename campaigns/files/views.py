from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.shortcuts import render as render_template
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework.exceptions import ValidationError

from campaigns.core.actions import find
from campaigns.core.fields import Order
from campaigns.core.game import Game
from campaigns.core.models import Subject, subject_model
from campaigns.core.refusal import Refusal
from campaigns.dashboard.selectors import foremost_ships
from campaigns.doors import forms
from campaigns.doors.action_form import fresh_key
from campaigns.doors.endpoints import filled_in, validated
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import campaign_page, made_once, render, render_tab, signed_in
from campaigns.files import recap, services, tables
from campaigns.files.faults import bad_file
from campaigns.files.serializers import ArchiveOrder, RecapFilters, Span
from campaigns.ledger.fields import LONGEST_LIST

MOST_ACCOUNTS = 20


@campaign_page
def files(request: HttpRequest, game: Game) -> HttpResponse:
    in_play = game.query(Subject).filter(retired_day=None)
    accounts = in_play.order_by("-subject_kind", "number")[:MOST_ACCOUNTS]
    return render(request, game, "files/files.html", accounts=accounts, tables=tables.in_play(game))


@campaign_page
def account_files(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    sections = forms.sections(Span(context={"game": game}), {}, {}, "export")
    return render_tab(
        request, game, find(game, subject_model(kind), pk), "files/account.html", sections=sections
    )


@require_safe
@campaign_page
def download(
    request: HttpRequest, game: Game, make: Callable[..., Any], filters: Any = Order, pk: int | None = None
) -> Any:
    account = [] if pk is None else [find(game, Subject, pk)]
    try:
        return make(game, *account, **validated(filters, filled_in(request.GET), {"game": game}))
    except Refusal as refusal:
        context = {"title": "That cannot be exported", "detail": str(refusal)}
        return render_template(request, "doors/failure.html", context, status=409)


@campaign_page
def show_recap(request: HttpRequest, game: Game) -> HttpResponse:
    filters = RecapFilters(context={"game": game, "from_page": True})
    typed = filters.initial_data = read_form(filters, request.GET)
    # A link names its account by id, where the form of a large campaign takes a name.
    if "since" not in request.GET and typed.get("account", "").isdecimal():
        typed["account"] = int(typed["account"][:18])
    # In a large campaign, everyone's doings would fill dozens of pages.
    if not request.GET and game.state.subjects_made > LONGEST_LIST:
        for ship in foremost_ships(game, [], 1)[0]:
            typed["account"] = ship.pk
    shown = recap.recap(game, **filters.validated_data) if filters.is_valid() else None
    if shown:
        typed = {**typed, "since": game.date(shown.since), "until": game.date(shown.until)}
    sections = forms.sections(filters, typed, filters.errors, "recap")
    return render(request, game, "files/recap.html", recap=shown, sections=sections)


@require_http_methods(["GET", "POST"])
@signed_in
def import_archive(request: HttpRequest) -> HttpResponse:
    problems: Any = []
    if request.method == "POST":
        try:
            return redirect(f"/c/{_import(request)['id']}/")
        except ValidationError as error:
            problems = error.detail["file"]  # type: ignore[call-overload]
    context = {"problems": problems, "key": fresh_key()}
    return render_template(request, "files/import.html", context, status=422 if problems else 200)


def _import(request: HttpRequest) -> Any:
    if "file" not in request.FILES:
        raise bad_file("Choose an archive.")
    order = validated(ArchiveOrder, {"file": request.FILES["file"]})
    return made_once(request, order, lambda: services.import_archive(request.user, **order))
