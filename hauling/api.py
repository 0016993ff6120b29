from campaigns.doors.endpoints import noun, read, read_list, verb
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from hauling.models import Job
from hauling.selectors import carriage, load_board, shipping
from hauling.serializers.jobs import JobFilters, JobSerializer
from hauling.serializers.shipping import ShippingSerializer
from hauling.services import carrying, offers, rulings, search
from hauling.services.shipping import edit_shipping

JOB_VERBS = {
    "accept": carrying.accept,
    "withdraw": offers.withdraw_job,
    "smuggle": rulings.smuggle,
    "deliver": rulings.deliver,
    "release": rulings.release,
    "delay": rulings.delay,
    "redirect": rulings.redirect,
    "lose": rulings.lose,
    "abandon": rulings.abandon,
    "reveal": rulings.reveal,
    "complicate": rulings.complicate,
}


urlpatterns = [
    read(
        "worlds/<int:pk>/shipping/",
        shipping.port_of,
        ShippingSerializer,
        on=World,
        change=edit_shipping,
    ),
    verb("ships/<int:pk>/board/", search.search),
    read_list("ships/<int:pk>/offers/", load_board.offered, JobSerializer, on=Ship),
    *noun(
        "jobs/",
        Job,
        JobSerializer,
        select=carriage.jobs,
        filters=JobFilters,
        newest_first=True,
        add=offers.write_job,
        change=rulings.change_terms,
    ),
    *(verb(f"jobs/<int:pk>/{name}/", service) for name, service in JOB_VERBS.items()),
]
