"""What has happened: actions, the inbox, and a ship's or character's log."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.models import subject_model
from campaigns.dashboard import selectors
from campaigns.doors.pages import campaign_page, render, render_tab


@campaign_page
def history(request: HttpRequest, game: Game) -> HttpResponse:
    page = selectors.history(game, cursor=request.GET.get("cursor"))
    return render(request, game, "dashboard/history.html", page=page)


@campaign_page
def action(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    shown = selectors.actions(game).filter(number=number).first()
    if shown is None:
        raise Http404
    page = selectors.events(game, action=number, cursor=request.GET.get("cursor"))
    events = shown.undone_events[::-1] if shown.undone_events else page.rows
    return render(request, game, "dashboard/action.html", action=shown, page=page, events=events)


@campaign_page
def inbox(request: HttpRequest, game: Game) -> HttpResponse:
    page = selectors.events(game, inbox=True, cursor=request.GET.get("cursor"))
    return render(request, game, "dashboard/inbox.html", page=page)


@campaign_page
def log(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    subject = find(game, subject_model(kind), pk)
    page = selectors.events(game, cursor=request.GET.get("cursor"), **{kind: subject})
    return render_tab(request, game, subject, "dashboard/log.html", page=page)
