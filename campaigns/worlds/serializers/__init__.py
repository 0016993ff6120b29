"""Named here are those that other apps use."""

from campaigns.worlds.serializers.lanes import LaneSerializer
from campaigns.worlds.serializers.sectors import SectorSerializer
from campaigns.worlds.serializers.worlds import WorldSerializer

__all__ = ["LaneSerializer", "SectorSerializer", "WorldSerializer"]
