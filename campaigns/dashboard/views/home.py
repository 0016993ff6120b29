"""A referee's campaigns: the list, and a new one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.shortcuts import render as render_template

from campaigns.access import scope
from campaigns.core import presets
from campaigns.core.game import Game
from campaigns.dashboard import services
from campaigns.dashboard.serializers import NewCampaignOrder
from campaigns.doors import forms
from campaigns.doors.action_form import fresh_key
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import made_once, signed_in


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    order, typed = NewCampaignOrder(), {}
    errors: dict[str, Any] = {}
    if request.method == "POST":
        typed = order.initial_data = read_form(order, request.POST)
        if order.is_valid():
            pk = made_once(request, typed, lambda: services.create(request.user, **order.validated_data).pk)
            return redirect(f"/c/{pk}/")
        errors = order.errors
    games = [Game(campaign) for campaign in scope.campaigns_of(request.user).order_by("-pk")]
    context = {
        "games": [(game, presets.presets()[game.campaign.preset]["title"]) for game in games],
        "sections": forms.sections(order, typed, errors, "new"),
        "presets": presets.presets(),
        "key": fresh_key(),
    }
    return render_template(request, "dashboard/home.html", context, status=422 if errors else 200)
