from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.doors.pages import campaign_page, render_tab
from campaigns.fleet.models import Character
from society.models import Asset, Conviction, Item
from society.panels import standing_card
from society.selectors.quarter import Quarter, standing_of
from society.selectors.report import appraisal, class_in_words, report, share_in_words


@campaign_page
def standing(request: HttpRequest, game: Game, pk: int) -> HttpResponse:
    character, quarter = find(game, Character, pk), Quarter(game)
    secret = quarter.rolls_in_secret(character)
    return render_tab(
        request,
        game,
        character,
        "society/standing.html",
        **standing_card(game, character, report(game, character)),
        believed=report(game, character, as_players_know=True) if secret else None,
        valet=standing_of(game, character).valet,
        company=[(company, *company.met_by(character)) for company in quarter.company(character)],
        publicity=quarter.publicity(character),
        convictions=game.rows(Conviction, character=character),
        assets=game.rows(Asset, character=character),
        shares=[
            (share.ship, share_in_words(share), quarter.share_value(share))
            for share in quarter.shares(character)
        ],
        items=[
            (item, class_in_words(item.art_class), appraisal(game, item), quarter.is_worn(item))
            for item in game.rows(Item, character=character)
        ],
    )
