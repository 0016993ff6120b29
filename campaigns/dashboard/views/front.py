"""A referee's campaigns: the list, a new one, and renaming or deleting one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.shortcuts import render as render_template
from django.views.decorators.http import require_POST

from campaigns.access import scope
from campaigns.core import idempotency, presets
from campaigns.core.game import Game
from campaigns.core.models import Campaign
from campaigns.core.refusal import Refusal
from campaigns.dashboard import services
from campaigns.dashboard.serializers import CampaignChange, NewCampaignOrder
from campaigns.doors import forms
from campaigns.doors.action_form import fresh_key
from campaigns.doors.endpoints import validated
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import campaign_page, changed, render, signed_in


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    order, typed = NewCampaignOrder(), {}
    errors: dict[str, Any] = {}
    if request.method == "POST":
        typed = order.initial_data = read_form(order, request.POST)
        if order.is_valid():
            return redirect(f"/c/{_create(request, order)}/")
        errors = order.errors
    games = [Game(campaign) for campaign in scope.campaigns_of(request.user).order_by("-pk")]
    context = {
        "games": [(game, presets.presets()[game.campaign.preset]["title"]) for game in games],
        "sections": forms.sections(order, typed, errors, "new"),
        "presets": presets.presets(),
        "key": fresh_key(),
    }
    return render_template(request, "dashboard/home.html", context, status=422 if errors else 200)


def _create(request: HttpRequest, order: NewCampaignOrder) -> int:
    # Back, then another name, sends the old key: that is a new campaign, not a repeat.
    key = f"{request.POST.get('_key', fresh_key())[:40]!a}{idempotency.fingerprint(order.initial_data)}"
    referee = request.user
    return int(
        idempotency.once(
            referee.pk or 0, key, None, lambda: services.create(referee, **order.validated_data).pk
        )
    )


@require_POST
@campaign_page
def change_campaign(request: HttpRequest, game: Game) -> HttpResponse:
    typed = {name: request.POST[name] for name in ("name", "own_dice") if name in request.POST}
    change = validated(CampaignChange, typed)
    Campaign.objects.filter(pk=game.campaign_id).update(**change)
    if "name" in change:
        return changed(f"Renamed to {change['name']}")
    return changed("You roll the dice" if change.get("own_dice") else "Starpurser rolls the dice")


@campaign_page
def delete_campaign(request: HttpRequest, game: Game) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            if request.POST.get("name", "").strip().casefold() != game.campaign.name.casefold():
                raise Refusal("That is not the campaign's name, so nothing was deleted.")
            services.delete(request.user, game.campaign)
            return redirect("home")
        except Refusal as refusal:
            problem = str(refusal)
    return render(request, game, "dashboard/delete.html", 422 if problem else 200, problem=problem)
