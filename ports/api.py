from django.db.models import F

from campaigns.doors.endpoints import noun, read, verb
from campaigns.fleet.models import Ship
from campaigns.fleet.serializers.filters import ByCharacter, ByShip
from campaigns.worlds.models import World
from ports.models import Candidate, Damage, Lead, Task, Wound
from ports.selectors.ratings import ratings
from ports.selectors.screen import port_screen
from ports.serializers.care import WoundSerializer
from ports.serializers.leads import LeadSerializer
from ports.serializers.ratings import PortRatingsSerializer
from ports.serializers.repairs import DamageSerializer
from ports.serializers.screen import PortScreenSerializer
from ports.serializers.specialists import CandidateSerializer
from ports.serializers.tasks import PortTaskSerializer
from ports.services import care, fights, leads, loads, repairs, specialists, tasks, weeks
from ports.services.ratings import rate_world

urlpatterns = [
    read("worlds/<int:pk>/port/", ratings, PortRatingsSerializer, on=World, change=rate_world),
    read("ships/<int:pk>/port/", port_screen, PortScreenSerializer, on=Ship),
    verb("ships/<int:pk>/begin-week/", weeks.begin_week),
    verb("ships/<int:pk>/finish-week/", weeks.finish_week),
    *noun(
        "damage/",
        Damage,
        DamageSerializer,
        filters=ByShip,
        add=repairs.add_damage,
        change=repairs.edit_damage,
        remove=repairs.remove_damage,
    ),
    verb("ships/<int:pk>/fight/", fights.record_fight),
    verb("ships/<int:pk>/repair/", repairs.commission_repairs),
    verb("ships/<int:pk>/call-off-repairs/", repairs.call_off_repairs),
    *noun(
        "wounds/",
        Wound,
        WoundSerializer,
        filters=ByCharacter,
        add=care.add_wound,
        change=care.edit_wound,
        remove=care.remove_wound,
    ),
    verb("characters/<int:pk>/task/", tasks.set_task),
    *noun("tasks/", Task, PortTaskSerializer, filters=ByShip, remove=tasks.call_off_task),
    *noun(
        "leads/",
        Lead,
        LeadSerializer,
        filters=ByShip,
        add=leads.add_lead,
        change=leads.edit_lead,
        remove=leads.delete_lead,
    ),
    *noun(
        "candidates/",
        Candidate,
        CandidateSerializer,
        only={"arrived_day": F("ship__arrived_day")},
        filters=ByShip,
        remove=specialists.turn_down,
    ),
    verb("candidates/<int:pk>/hire/", specialists.take_on),
    verb("ships/<int:pk>/loads/prices/", loads.roll_prices),
    verb("ships/<int:pk>/loads/reroll/", loads.reroll_price),
    verb("ships/<int:pk>/loads/bargain/", loads.bargain),
    verb("ships/<int:pk>/loads/buy/", loads.buy_loads),
    verb("ships/<int:pk>/loads/sell/", loads.sell_loads),
]
