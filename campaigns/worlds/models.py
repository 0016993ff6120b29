from functools import lru_cache
from typing import NamedTuple, TypedDict

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from campaigns.core.models import GameRow
from campaigns.worlds import hexes
from campaigns.worlds.uwp import Profile, parse, trade_codes


class Dropped(TypedDict):
    """An imported world that the referee deleted or moved out: enough to pair it with a file's row."""

    name: str
    hex: str
    file_hex: str
    orbit: int
    edited: list[str]


class Sector(GameRow):
    SHAPES = {"dropped": list[Dropped]}

    name = models.CharField(max_length=100)
    # Its place among sectors. Without one, only lanes lead in or out.
    x = models.IntegerField(null=True)
    y = models.IntegerField(null=True)
    subsectors = models.JSONField(default=dict)
    # "name" and "position", once the referee has set them: importing the sector again leaves those alone.
    edited = models.JSONField(default=list)
    dropped = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    @property
    def position(self) -> tuple[int, int] | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


class Place(NamedTuple):
    """A hex. Two places have a distance only if they lie on one chart."""

    chart: int
    point: hexes.Point

    def parsecs_to(self, other: "Place | None") -> int | None:
        return hexes.distance(self.point, other.point) if other and other.chart == self.chart else None


# Sectors that have a position share one chart, worlds with no sector another, and every other sector is a
# chart of its own, under its id.
CHARTED_SPACE = 0
NO_SECTOR = -1


_point = lru_cache(maxsize=20_000)(hexes.point)


def place_of(sector: Sector | None, hex: str) -> Place | None:
    if not hex:
        return None
    if sector is None or sector.x is None or sector.y is None:
        return Place(sector.pk if sector else NO_SECTOR, _point(0, 0, hex))
    return Place(CHARTED_SPACE, _point(sector.x, sector.y, hex))


class World(GameRow):
    class Zone(models.TextChoices):
        GREEN = "green"
        AMBER = "amber"
        RED = "red"

    name = models.CharField(max_length=100)
    sector = models.ForeignKey(Sector, models.CASCADE, null=True, blank=True, db_index=False)
    hex = models.CharField(max_length=4, blank=True)
    # Its hex in the file that it came from, by which another import finds it even if it was moved.
    file_hex = models.CharField(max_length=4, blank=True, default="")
    # Tells apart the planets of one hex, and namesakes that have none.
    orbit = models.PositiveIntegerField(default=0)
    uwp = models.CharField("UWP", max_length=9, blank=True)
    zone = models.CharField(max_length=5, choices=Zone, default=Zone.GREEN)
    gas_giant = models.BooleanField(null=True)
    bases = models.TextField(blank=True)
    remarks = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    referee_notes = models.TextField("Referee's notes", blank=True)
    hidden = models.BooleanField("Hidden from players", default=False)
    # The referee's own list, in place of the one that the UWP gives.
    own_trade_codes = models.JSONField(null=True)
    # The referee's word on whether ships can refuel here, in place of the house rules'.
    own_fuel = models.BooleanField(null=True)
    # The fields that the referee has changed, which importing the sector again leaves alone.
    edited = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(fields=["sector", "hex"], name="world_hex")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/worlds/{self.pk}/"

    @property
    def public_name(self) -> str:
        """For anything that a player may read, an event's text included."""
        return "an uncharted world" if self.hidden else self.name

    @property
    def profile(self) -> Profile:
        return parse(self.uwp)

    @property
    def trade_codes(self) -> tuple[str, ...]:
        return trade_codes(self.profile) if self.own_trade_codes is None else tuple(self.own_trade_codes)

    @property
    def place(self) -> Place | None:
        return place_of(self.sector, self.hex)

    @property
    def draw_order(self) -> tuple[object, ...]:
        """Sorts worlds for a draw the same way on any installation."""
        return (self.sector.name if self.sector else "", self.hex, self.orbit, self.name, self.uwp)


class Lane(GameRow):
    a = models.ForeignKey(World, models.CASCADE, related_name="+", verbose_name="From")
    b = models.ForeignKey(World, models.CASCADE, related_name="+", verbose_name="To")
    hours = models.PositiveIntegerField(help_text="At hyperdrive ×1.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(a=F("b")), name="lane_ends_differ"),
            models.UniqueConstraint(Least("a", "b"), Greatest("a", "b"), name="lane_once"),
        ]

    def __str__(self) -> str:
        return f"{self.a} to {self.b}"
