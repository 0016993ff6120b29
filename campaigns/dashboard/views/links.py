"""The referee's side of player links."""

from typing import Any

import segno
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access.addresses import outside_url, works_only_here
from campaigns.access.models import PlayerLink
from campaigns.core import idempotency
from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.models import Subject, subject_model
from campaigns.dashboard import services
from campaigns.doors.action_form import fresh_key
from campaigns.doors.pages import campaign_page, changed, render, render_tab


@campaign_page
def links(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    subject = find(game, subject_model(kind), pk)
    if request.method == "POST":
        key, referee = request.POST.get("_key"), request.user.pk or 0
        idempotency.once(
            referee, key, request.path, lambda: services.add_link(subject).pk, campaign_id=game.campaign_id
        )
        return changed(f"Made a link to {subject}")
    shown = [_shown(request, link) for link in _links_to(subject)]
    return render_tab(request, game, subject, "dashboard/links.html", links=shown, key=fresh_key())


@require_POST
@campaign_page
def show(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    """The newest link, in the dialog. The first time, this makes it."""
    subject = find(game, subject_model(kind), pk)
    shown = _shown(request, _links_to(subject).first() or services.add_link(subject))
    report = render(request, game, "dashboard/link.html#dialog", subject=subject, shown=shown)
    return changed("", report=report)


def _links_to(subject: Subject) -> QuerySet[PlayerLink]:
    return PlayerLink.objects.filter(campaign_id=subject.campaign_id, subject_id=subject.pk).order_by("-pk")


def _shown(request: HttpRequest, link: PlayerLink) -> dict[str, Any]:
    url = outside_url(request, link.get_absolute_url())
    return {
        "link": link,
        "id": f"link-{link.pk}",
        "url": url,
        # Any mask scans, and trying all eight would take most of the page's time.
        "code": segno.make_qr(url, mask=2).svg_data_uri(scale=6, light="white"),
        "only_here": works_only_here(url),
    }


@require_POST
@campaign_page
def revoke(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    PlayerLink.objects.filter(campaign_id=game.campaign_id, pk=pk).delete()
    return changed("Revoked the link")
