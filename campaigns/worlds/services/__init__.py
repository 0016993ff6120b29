"""Named here are those that other apps use."""

from campaigns.worlds.services.lanes import add_lane
from campaigns.worlds.services.sectors import import_sector
from campaigns.worlds.services.worlds import add_world, edit_world

__all__ = ["add_lane", "add_world", "edit_world", "import_sector"]
