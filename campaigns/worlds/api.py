from campaigns.doors.endpoints import noun, read, verb
from campaigns.worlds import planning, selectors, serializers, services
from campaigns.worlds.models import Lane, Sector, World

urlpatterns = [
    *noun(
        "sectors/",
        Sector,
        serializers.SectorSerializer,
        add=services.import_sector,
        change=services.edit_sector,
        remove=services.delete_sector,
    ),
    *noun(
        "worlds/",
        World,
        serializers.WorldSerializer,
        select=selectors.worlds,
        filters=serializers.WorldFilters,
        add=services.add_world,
        change=services.edit_world,
        remove=services.delete_world,
    ),
    verb("worlds/several/", services.add_worlds),
    verb("worlds/<int:pk>/follow-file/", services.follow_file),
    *noun(
        "lanes/",
        Lane,
        serializers.LaneSerializer,
        select=selectors.lanes,
        filters=serializers.LaneFilters,
        add=services.add_lane,
        change=services.edit_lane,
        remove=services.delete_lane,
    ),
    verb("lanes/several/", services.add_lanes),
    read("route/", planning.route, serializers.RouteSerializer, filters=serializers.RouteOrder),
]
