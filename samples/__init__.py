"""Sample campaigns: a year of each preset, played through the real actions."""
