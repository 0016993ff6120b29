from typing import Any

from django.urls import URLPattern

from campaigns.core.actions import Service
from campaigns.core.game import Game
from campaigns.core.paging import Page, page_of
from campaigns.core.registry import app_of
from campaigns.doors.endpoints import Shape, endpoint, noun, read_list, reading, verb, writing
from campaigns.fleet import designs, selectors, travel
from campaigns.fleet.hooks import Fuel
from campaigns.fleet.models import Cargo, Character, CrewPost, Design, Passenger, Share, Ship
from campaigns.fleet.serializers.filters import ByName, ByShipOrCharacter
from campaigns.fleet.serializers.hold import CargoSerializer, PassengerSerializer
from campaigns.fleet.serializers.people import CharacterSerializer, CrewSerializer
from campaigns.fleet.serializers.shares import ShareSerializer
from campaigns.fleet.serializers.ships import DesignSerializer, ShipSerializer
from campaigns.fleet.serializers.voyages import FuelOrder, QuoteSerializer
from campaigns.fleet.services import designs as own_designs
from campaigns.fleet.services import hold, people, shares, ships, voyages

APP = app_of(__name__)


def offered_designs(game: Game, **paging: Any) -> list[Design]:
    """The game's own designs, and then the referee's."""
    return designs.offered(game)


def trips(game: Game, ship: Ship, *, fuel: Fuel, limit: int, cursor: str = "") -> list[travel.Quote]:
    """The nearest worlds in range, with the days and the cost of each trip."""
    return travel.quotes(game, ship, fuel=fuel, limit=limit)


def aboard(route: str, model: Any, shows: Shape, add: Service) -> URLPattern:
    def rows(game: Game, ship: Ship, **paging: Any) -> Page:
        return page_of(game.query(model).filter(ship=ship), **paging)

    return read_list(route, rows, shows, on=Ship, add=add)


def one(route: str, model: Any, shows: Shape, change: Service, remove: Service) -> URLPattern:
    get = reading(lambda game, row: row, shows, on=model)
    return endpoint(route, APP, get=get, **writing(patch=change, delete=remove))


urlpatterns = [
    *noun(
        "ships/",
        Ship,
        ShipSerializer,
        select=lambda game, **wanted: selectors.named(game, Ship, **wanted),
        filters=ByName,
        add=ships.add_ship,
        change=ships.edit_ship,
        remove=ships.delete_ship,
    ),
    verb("ships/<int:pk>/retire/", ships.retire_ship),
    read_list("ships/<int:pk>/trips/", trips, QuoteSerializer, on=Ship, filters=FuelOrder),
    verb("ships/<int:pk>/depart/", voyages.depart),
    verb("ships/<int:pk>/redirect/", voyages.redirect),
    verb("ships/<int:pk>/place/", voyages.place),
    aboard("ships/<int:pk>/hold/", Cargo, CargoSerializer, hold.load_cargo),
    verb("ships/<int:pk>/mail/", hold.load_mail),
    one("cargo/<int:pk>/", Cargo, CargoSerializer, hold.edit_cargo, hold.unload_cargo),
    verb("cargo/<int:pk>/unload/", hold.unload_cargo),
    aboard("ships/<int:pk>/passengers/", Passenger, PassengerSerializer, hold.board_passengers),
    one("passengers/<int:pk>/", Passenger, PassengerSerializer, hold.edit_passengers, hold.put_off),
    verb("passengers/<int:pk>/put-off/", hold.put_off),
    read_list("designs/", offered_designs, DesignSerializer, add=own_designs.copy_design),
    one("designs/<int:pk>/", Design, DesignSerializer, own_designs.edit_design, own_designs.delete_design),
    *noun(
        "characters/",
        Character,
        CharacterSerializer,
        select=lambda game, **wanted: selectors.named(game, Character, **wanted),
        filters=ByName,
        add=people.add_character,
        change=people.edit_character,
        remove=people.delete_character,
    ),
    verb("characters/<int:pk>/retire/", people.retire_character),
    *noun(
        "crew/",
        CrewPost,
        CrewSerializer,
        only={"last_day": None},
        filters=ByShipOrCharacter,
        add=people.hire,
        change=people.edit_post,
        remove=people.end_post,
    ),
    *noun(
        "shares/",
        Share,
        ShareSerializer,
        filters=ByShipOrCharacter,
        follows_keys=False,
        add=shares.add_share,
        change=shares.edit_share,
        remove=shares.remove_share,
    ),
    verb("shares/<int:pk>/sell/", shares.sell_share),
    verb("shares/<int:pk>/buy-out/", people.buy_out),
    verb("ships/<int:pk>/share-equally/", shares.share_equally),
    verb("ships/<int:pk>/dividend/", shares.pay_dividend),
]
