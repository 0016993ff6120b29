from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.doors.pages import campaign_page, render_tab
from campaigns.fleet.models import Ship

from .models import Claim


@campaign_page
def claims(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    ship = find(game, Ship, pk)
    return render_tab(request, game, ship, "prospecting/claims.html", claims=game.rows(Claim, ship=ship))
