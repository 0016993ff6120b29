"""The house rules, and the campaign's own settings: its name, its dice and its end."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core import house_rules, presets
from campaigns.core.game import Game
from campaigns.core.models import Campaign
from campaigns.core.refusal import Refusal
from campaigns.core.registry import subsystems
from campaigns.dashboard import services
from campaigns.dashboard.serializers import CampaignChange
from campaigns.doors.action_form import fresh_key
from campaigns.doors.endpoints import validated
from campaigns.doors.pages import campaign_page, changed, render


@campaign_page
def rules(request: HttpRequest, game: Game, label: str = "") -> HttpResponse:
    apps = [app for app in house_rules.apps_with_rules() if game.is_on(app)]
    shown = next((app for app in apps if app.label == label), None)
    if label and shown is None:
        raise Http404
    usual = presets.subsystems_of(game.campaign.preset)
    ours = [(app, game.is_on(app)) for app in subsystems() if game.is_on(app) or app.label in usual]
    others = [(app, False) for app in subsystems() if not game.is_on(app) and app.label not in usual]
    return render(
        request,
        game,
        "dashboard/rules.html",
        apps=apps,
        shown=shown,
        ours=ours,
        others=others,
        key=fresh_key(),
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
