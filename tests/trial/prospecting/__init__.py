"""A sixth subsystem, written from docs/architecture.md: a ship stakes claims, which pay each month."""
