"""What every page of a campaign shares."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render as render_template
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh
from rest_framework.exceptions import ValidationError

from campaigns.access import scope
from campaigns.core import idempotency
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.registry import app_of
from campaigns.doors.action_form import fresh_key
from campaigns.doors.hooks import BUTTONS, FACTS, TABS, in_order
from campaigns.doors.problems import sentences

View = Callable[..., HttpResponse]


def signed_in(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **ids: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            # A sign-in page swapped into a panel would be no use: a reload leads to it properly.
            is_fragment = "HX-Request" in request.headers
            return HttpResponseClientRefresh() if is_fragment else redirect_to_login(request.get_full_path())
        response = view(request, **ids)
        # Back must show the books as they are now.
        add_never_cache_headers(response)
        return response

    return guarded


def campaign_page(view: View) -> View:
    """The view is called as view(request, game, **ids), for a referee of the campaign alone."""

    @signed_in
    @wraps(view)
    def opened(request: HttpRequest, campaign: int, **ids: Any) -> HttpResponse:
        game = scope.game_for(request.user, campaign)
        if not view.__module__.startswith(__package__) and not game.is_on(app_of(view.__module__)):
            raise Http404
        try:
            return view(request, game, **ids)
        except ValidationError as error:
            context = {"title": "That address is not right", "detail": " ".join(sentences(error.detail))}
            return render_template(request, "doors/failure.html", context, status=400)

    return opened


def render(
    request: HttpRequest, game: Game, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """`game` is in the context, and `here` is the campaign's address, which its pages lie under."""
    shared = {"game": game, "here": f"/c/{game.campaign_id}/", "style": game}
    return render_template(request, template, {**shared, **context}, status=status)


def render_tab(
    request: HttpRequest, game: Game, subject: Subject, template: str, **context: Any
) -> HttpResponse:
    """A tab of a ship's or character's page; the template extends doors/subject.html."""
    return render(
        request,
        game,
        template,
        subject=subject,
        cash=game.cash(subject),
        tabs=in_order(TABS.all(game, subject)),
        facts=FACTS.all(game, subject),
        buttons=in_order(BUTTONS.all(game, subject)),
        **context,
    )


def changed(summary: str, *, onward: str | None = None, report: HttpResponse | None = None) -> HttpResponse:
    """Tell the page what was done, so that it says so and redraws itself, or goes onward."""
    response = report or HttpResponse(status=204)
    news = {"summary": summary[:300], "url": onward, "report": report is not None, "target": "body"}
    response.headers["HX-Trigger"] = json.dumps({"changed": news})
    return response


def made_once(request: HttpRequest, order: Any, make: Callable[[], Any]) -> Any:
    """For a form that makes a campaign, so that a double click makes one."""
    # Back, then another order, sends the old key: that is a new campaign, not a repeat.
    key = idempotency.fingerprint([request.POST.get("_key") or fresh_key(), order])
    return idempotency.once(request.user.pk or 0, key, None, make)
