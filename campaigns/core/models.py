import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from campaigns.core.money import LARGEST_AMOUNT


class CreditsField(models.BigIntegerField):
    """An amount of money."""


class DayField(models.IntegerField):
    """A day of the campaign, 0 being its first."""


def new_seed() -> str:
    return secrets.token_hex(16)


class Campaign(models.Model):
    """A campaign's identity. It stands outside the journal, so undo leaves it alone."""

    name = models.CharField(max_length=100)
    preset = models.CharField(max_length=40)
    seed = models.CharField(max_length=64, default=new_seed)
    revision = models.PositiveIntegerField(default=0)
    own_dice = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Action(models.Model):
    """One change to a campaign, as the referee's history lists it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    # The revision that it made.
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    summary = models.TextField()
    day = DayField()
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, db_index=False)
    at = models.DateTimeField(auto_now_add=True)
    salt = models.CharField(max_length=100, blank=True)
    entered_dice = models.BooleanField(default=False)
    event_count = models.PositiveIntegerField(default=0)
    # Each app's last migration when it ran. Null if it has no journal, and so cannot be undone.
    migrations = models.JSONField(null=True)
    undone = models.BooleanField(default=False)
    # Undo deletes its events, so the first of them are kept here for the history.
    undone_events = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="action_number")]


class JournalRow(models.Model):
    """A game row as it was before an action first touched it; `old` is null if the action made it."""

    pk = models.CompositePrimaryKey("action_id", "table_name", "row_id")
    action = models.ForeignKey(Action, models.CASCADE, db_index=False, db_constraint=False)
    table_name = models.TextField()
    row_id = models.BigIntegerField()
    old = models.JSONField(null=True)


class Receipt(models.Model):
    """The answer given to an idempotency key."""

    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=255)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True)
    fingerprint = models.CharField(max_length=64)
    # JSON as text: it is only ever read back whole.
    answer = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["referee", "key"], name="receipt_key")]
        indexes = [models.Index(fields=["referee", "at"], name="receipt_age")]


class GameRow(models.Model):
    """Game state: the database journals every change to it, and refuses one made outside an action."""

    # The field values of a row that is still in play. `Game.rows` leaves the others out, so that a
    # campaign's history costs it nothing.
    LIVE: ClassVar[dict[str, Any]] = {}

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


def loose_key(to: type[models.Model] | str, *, null: bool = False, index: bool = False) -> Any:
    """A foreign key that the database does not check, for rows that one action writes by the thousand."""
    return models.ForeignKey(
        to, models.DO_NOTHING, db_constraint=False, db_index=index, null=null, related_name="+"
    )


class Record(models.Model):
    """History: only ever inserted. It carries its action, so undo needs no journal to remove it."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, db_constraint=False, db_index=False, related_name="+"
    )
    action = loose_key(Action, index=True)

    campaign_id: int
    action_id: int

    class Meta:
        abstract = True


class State(GameRow):
    """What undo restores of the campaign itself."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="state")
    day = DayField(default=0)
    calendar = models.JSONField()
    # For each subsystem, the [first, last] days of every span it has been on; null leaves an end open.
    subsystems = models.JSONField(default=dict)
    # Only what the referee has changed from the preset.
    house_rules = models.JSONField(default=dict)
    subjects_made = models.PositiveIntegerField(default=0)


class Subject(GameRow):
    """A ship or a character, as far as dice, events and money are concerned."""

    LIVE = {"retired_day": None}
    SHIP = "ship"
    CHARACTER = "character"

    subject_kind = models.CharField(max_length=10, choices=[(SHIP, "Ship"), (CHARACTER, "Character")])
    # Stands in roll keys, where an id would differ between a preview and its commit.
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=100)
    retired_day = DayField(null=True)

    class Meta:
        ordering = ["number"]
        verbose_name = "account"
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="subject_number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/{self.subject_kind}s/{self.pk}/"

    @property
    def is_ship(self) -> bool:
        return self.subject_kind == self.SHIP


def subject_model(kind: str) -> type[Subject]:
    """The model that an app above has built on Subject for this kind."""
    return next(model for model in Subject.__subclasses__() if model._meta.model_name == kind)


class Account(GameRow):
    """A subject's cash: the sum of its entries, cached. It has the same id as its subject."""

    subject = models.OneToOneField(Subject, models.CASCADE, primary_key=True, related_name="+")
    balance = CreditsField(default=0)


class Event(Record):
    """A dated sentence about a ship, a character or both, with the rolls behind it."""

    action = loose_key(Action)
    day = DayField()
    kind = models.CharField(max_length=60)
    ship = loose_key(Subject, null=True)
    character = loose_key(Subject, null=True)
    text = models.TextField()
    secret = models.BooleanField(default=False)
    needs_referee = models.BooleanField(default=False)
    rolls = models.JSONField(default=list)

    ship_id: int | None
    character_id: int | None

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="event_campaign"),
            models.Index(fields=["action", "id"], name="event_action"),
            models.Index(fields=["ship", "id"], name="event_ship", condition=Q(ship__isnull=False)),
            models.Index(
                fields=["character", "id"], name="event_character", condition=Q(character__isnull=False)
            ),
            models.Index(fields=["campaign", "id"], name="event_inbox", condition=Q(needs_referee=True)),
            models.Index(fields=["campaign", "day"], name="event_day"),
        ]

    def __str__(self) -> str:
        return self.text


class Mark(Record):
    """Something said about an event afterwards, since the event itself never changes."""

    class Kind(models.TextChoices):
        DISMISSED = "dismissed"
        # Dismissed with every event before it, so that the inbox need never look further back.
        CLEARED = "cleared"
        REVEALED = "revealed"
        AMENDED = "amended"

    event = loose_key(Event, index=True)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)

    event_id: int

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "event"], name="mark_cleared", condition=Q(kind="cleared"))
        ]


class Entry(Record):
    """A positive amount from one account to another; a missing side is the outside world."""

    event = loose_key(Event, index=True)
    day = DayField()
    from_account = models.ForeignKey(Subject, models.DO_NOTHING, null=True, db_index=False, related_name="+")
    to_account = models.ForeignKey(Subject, models.DO_NOTHING, null=True, db_index=False, related_name="+")
    amount = CreditsField()
    category = models.CharField(max_length=40)
    memo = models.TextField()
    voids = loose_key("self", null=True)

    event_id: int
    voids_id: int | None

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "day", "id"], name="entry_campaign"),
            *(
                models.Index(
                    fields=[side, "day", "id", "category"],
                    include=["amount"],
                    condition=Q(**{f"{side}__isnull": False}),
                    name=f"entry_{side}",
                )
                for side in ("from_account", "to_account")
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(amount__range=(1, LARGEST_AMOUNT)), name="entry_amount"),
            models.CheckConstraint(
                condition=Q(from_account__isnull=False) | Q(to_account__isnull=False), name="entry_has_a_side"
            ),
            models.CheckConstraint(condition=~Q(from_account=F("to_account")), name="entry_sides_differ"),
            models.UniqueConstraint(
                fields=["voids"], condition=Q(voids__isnull=False), name="entry_voided_once"
            ),
        ]

    def __str__(self) -> str:
        return self.memo
