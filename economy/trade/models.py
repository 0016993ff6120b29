from typing import TypedDict

from django.db import models

from campaigns.core.dice import ShownRoll
from campaigns.core.models import CreditsField, DayField, GameRow
from campaigns.core.words import counted
from campaigns.fleet.models import Cargo, Passenger, Ship, world_key
from campaigns.worlds.models import World
from economy.trade.rules.goods import Good
from economy.trade.rules.house import PASSAGES, SIZES
from economy.trade.words import in_words

TRADE = "trade"


class ByPassage(TypedDict):
    high: int
    middle: int
    low: int


class Tally(GameRow):
    """Counts that tell a ship's rolls of one day apart."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="+")
    searches = models.PositiveIntegerField(default=0)
    deals = models.PositiveIntegerField(default=0)


class Market(GameRow):
    """What one search found. Once it has lapsed, the ship's next departure or search there removes it."""

    SHAPES = {
        "faces": dict[str, list[int]],
        "throws": dict[str, ShownRoll],
        "found": ByPassage,
        "booked": dict[str, int],
    }

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    destination = models.ForeignKey(World, models.CASCADE, related_name="+")
    parsecs = models.PositiveIntegerField(null=True)
    # Which of the ship's searches this is.
    number = models.PositiveIntegerField()
    last_day = DayField()
    second_look = models.BooleanField(default=False)
    # The faces of every roll so far, to be read again for another destination.
    faces = models.JSONField(default=dict)
    # The throws for how many there are, as they now read, by column.
    throws = models.JSONField(default=dict)
    # Passengers, by passage.
    found = models.JSONField(default=dict)
    booked = models.JSONField(default=dict)

    world_id: int
    destination_id: int

    def __str__(self) -> str:
        return f"the market at {self.world}"

    @property
    def waiting(self) -> dict[str, int]:
        return {passage: self.found[passage] - self.booked.get(passage, 0) for passage in PASSAGES}


class Lot(GameRow):
    SHAPES = {"goods": Good, "throw": ShownRoll}

    market = models.ForeignKey(Market, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    size = models.CharField(max_length=10, choices=[(size, size) for size in SIZES])
    tons = models.PositiveIntegerField()
    # The tons that have been booked or bought.
    taken = models.PositiveIntegerField(default=0)
    as_freight = models.BooleanField()
    # The rest is for a lot that is for sale. Its row of the goods table is copied, since that can be edited.
    goods = models.JSONField(null=True)
    price = CreditsField(null=True)
    throw = models.JSONField(null=True)
    # The price roll's total without the tech level; null if that does not count.
    before_tech = models.IntegerField(null=True)

    market_id: int

    class Meta:
        ordering = ["position"]
        constraints = [
            models.CheckConstraint(condition=models.Q(taken__lte=models.F("tons")), name="lot_once")
        ]

    def __str__(self) -> str:
        return f"{self.goods['name'] if self.goods else f'{self.size.title()} lot'} ({counted(self.left, 'ton')})"

    @property
    def left(self) -> int:
        return self.tons - self.taken

    @property
    def good(self) -> Good | None:
        return Good(**self.goods) if self.goods else None

    @property
    def can_be_carried(self) -> bool:
        return self.as_freight and not self.taken


class Booking(GameRow):
    """Passengers or a lot of freight, until the ship leaves: so long can they be cancelled."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    party = models.OneToOneField(Passenger, models.CASCADE, null=True, related_name="+")
    # What each of the party paid.
    fare = CreditsField(default=0)
    cargo = models.OneToOneField(Cargo, models.CASCADE, null=True, related_name="+")
    # Where a cancellation returns them to.
    market = models.ForeignKey(Market, models.SET_NULL, null=True, related_name="+")
    lot = models.ForeignKey(Lot, models.SET_NULL, null=True, related_name="+")

    ship_id: int

    def __str__(self) -> str:
        return in_words(self.aboard)

    @property
    def aboard(self) -> Passenger | Cargo:
        carried = self.party or self.cargo
        assert carried
        return carried


class Purchase(GameRow):
    """What the market knows of a cargo that was bought there."""

    SHAPES = {"goods": Good}

    cargo = models.OneToOneField(Cargo, models.CASCADE, related_name="+")
    goods = models.JSONField()
    # Of the world of purchase.
    tech = models.PositiveIntegerField(null=True)
    # Until the ship leaves, buying more of this lot adds to the cargo.
    lot = models.ForeignKey(Lot, models.SET_NULL, null=True, related_name="+")
    been_away = models.BooleanField(default=False)
    # The destination that the price assumed, until the ship leaves for a world.
    priced_for = world_key(models.SET_NULL)
    price = CreditsField()
    before_tech = models.IntegerField(null=True)

    @property
    def good(self) -> Good:
        return Good(**self.goods)

    @property
    def weekly_cost(self) -> int:
        return int(self.goods["transport_cost"] * self.cargo.tons)


class Offer(GameRow):
    """What a world will pay for a ton of a cargo. The cargo's next offer removes it, once it has lapsed."""

    SHAPES = {"throw": ShownRoll}

    cargo = models.ForeignKey(Cargo, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    last_day = DayField()
    price = CreditsField()
    throw = models.JSONField()

    world_id: int

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cargo", "world"], name="one_offer")]
