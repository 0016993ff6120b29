from campaigns.doors.endpoints import read, read_list, verb
from campaigns.fleet.models import Ship
from economy.trade.selectors import trips
from economy.trade.selectors.screen import screen
from economy.trade.serializers.orders import BookOrder
from economy.trade.serializers.shown import EstimateSerializer, OutlookSerializer, ScreenSerializer
from economy.trade.services import buying, carrying, searching, selling, voyages

urlpatterns = [
    read("ships/<int:pk>/trade/", screen, ScreenSerializer, on=Ship),
    read_list("ships/<int:pk>/destinations/", trips.destinations, OutlookSerializer, on=Ship),
    read("ships/<int:pk>/estimate/", trips.estimate, EstimateSerializer, on=Ship, filters=BookOrder),
    verb("ships/<int:pk>/market/", searching.search),
    verb("ships/<int:pk>/second-look/", searching.second_look),
    verb("ships/<int:pk>/book/", carrying.book),
    verb("ships/<int:pk>/book-best/", carrying.book_best),
    verb("ships/<int:pk>/cancel-booking/", carrying.cancel),
    verb("ships/<int:pk>/buy/", buying.buy),
    verb("ships/<int:pk>/offer/", selling.offer),
    verb("ships/<int:pk>/offer-all/", selling.offer_all),
    verb("ships/<int:pk>/sell-cargo/", selling.sell),
    verb("ships/<int:pk>/sell-all/", selling.sell_all),
    verb("ships/<int:pk>/make-trip/", voyages.make_trip),
]
