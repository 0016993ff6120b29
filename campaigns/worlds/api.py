from campaigns.doors.endpoints import noun, read, verb
from campaigns.worlds import planning, selectors
from campaigns.worlds.models import Lane, Sector, World
from campaigns.worlds.serializers.lanes import LaneFilters, LaneSerializer
from campaigns.worlds.serializers.routes import RouteOrder, RouteSerializer
from campaigns.worlds.serializers.sectors import SectorSerializer
from campaigns.worlds.serializers.worlds import WorldFilters, WorldSerializer
from campaigns.worlds.services import lanes, sectors, worlds

urlpatterns = [
    *noun(
        "sectors/",
        Sector,
        SectorSerializer,
        add=sectors.import_sector,
        change=sectors.edit_sector,
        remove=sectors.delete_sector,
    ),
    *noun(
        "worlds/",
        World,
        WorldSerializer,
        select=selectors.worlds,
        filters=WorldFilters,
        add=worlds.add_world,
        change=worlds.edit_world,
        remove=worlds.delete_world,
    ),
    verb("worlds/several/", worlds.add_worlds),
    verb("worlds/<int:pk>/follow-file/", worlds.follow_file),
    *noun(
        "lanes/",
        Lane,
        LaneSerializer,
        select=selectors.lanes,
        filters=LaneFilters,
        add=lanes.add_lane,
        change=lanes.edit_lane,
        remove=lanes.delete_lane,
    ),
    verb("lanes/several/", lanes.add_lanes),
    read("route/", planning.route, RouteSerializer, filters=RouteOrder),
]
