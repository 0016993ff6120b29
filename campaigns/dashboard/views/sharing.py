"""Everyone who can see a campaign: its referees, open invitations and player links."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import invitations
from campaigns.access.addresses import outside_url
from campaigns.access.models import Invitation, Membership, PlayerLink
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.paging import page_of
from campaigns.core.refusal import Refusal
from campaigns.doors.pages import campaign_page, changed, render
from campaigns.fleet.models import Character

MOST_OFFERED = 12


@campaign_page
def sharing(request: HttpRequest, game: Game) -> HttpResponse:
    members = list(Membership.objects.filter(campaign=game.campaign).select_related("referee").order_by("pk"))
    links = PlayerLink.objects.filter(campaign=game.campaign)
    page = page_of(links, key=("subject_id", "id"), cursor=request.GET.get("cursor"))
    subjects = game.many(Subject, [link.subject_id for link in page.rows])
    played = Q(subject_kind=Subject.SHIP) | Q(character__kind=Character.Kind.PC)
    unlinked = game.query(Subject).filter(played, retired_day=None).exclude(pk__in=links.values("subject_id"))
    return render(
        request,
        game,
        "dashboard/sharing.html",
        members=members,
        is_owner=any(member.is_owner and member.referee == request.user for member in members),
        invitations=invitations.still_open().filter(campaign=game.campaign).select_related("inviter"),
        links=[(link, subjects[link.subject_id]) for link in page.rows if link.subject_id in subjects],
        page=page,
        unlinked=unlinked[:MOST_OFFERED],
    )


@require_POST
@campaign_page
def invite(request: HttpRequest, game: Game) -> HttpResponse:
    url = outside_url(request, invitations.invite(request.user, game.campaign))
    return changed(
        "Made an invitation", report=render(request, game, "dashboard/parts.html#invitation", url=url)
    )


@require_POST
@campaign_page
def withdraw(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    Invitation.objects.filter(campaign=game.campaign, pk=pk).delete()
    return changed("Withdrew the invitation")


@require_POST
@campaign_page
def remove(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    member = get_object_or_404(Membership, campaign=game.campaign, pk=pk)
    try:
        invitations.remove(request.user, member)
    except Refusal as refusal:
        return render(request, game, "doors/failure.html", 409, title="Refused", detail=str(refusal))
    return changed(f"{member.referee} has left", onward="/" if member.referee == request.user else None)
