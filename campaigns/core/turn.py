"""What a service is handed: the game, the dice, and the means to record and to pay."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from django.db import connection
from rest_framework.exceptions import ValidationError

from campaigns.core.changes import ChangingSet
from campaigns.core.dice import Modifier, Roll, keyed_faces, parse_dice
from campaigns.core.game import Game
from campaigns.core.log import Log, NewEntry, NewEvent
from campaigns.core.models import Account, Campaign, Subject
from campaigns.core.money import LARGEST_AMOUNT
from campaigns.core.refusal import Refusal, Shortfall

Thing = TypeVar("Thing")
Someone = TypeVar("Someone", bound=Subject)
EnteredDice = Mapping[str, Sequence[int | None]]

LARGEST_BALANCE = 1000 * LARGEST_AMOUNT


class Turn(Game, ChangingSet):
    def __init__(
        self, campaign: Campaign, action_id: int, *, dice: EnteredDice, salt: str, allow_overdraft: bool
    ) -> None:
        super().__init__(campaign)
        self._admit(self.state)
        self.log = Log(campaign.pk, action_id)
        # How the history and the Undo button name this action; if left empty, by its first event.
        self.summary = ""
        self.allow_overdraft = allow_overdraft
        self.entered_keys: set[str] = set()
        self._entered = dice
        self._seed = f"{campaign.seed}|{salt}" if salt else campaign.seed
        self._unrecorded: list[Roll] = []
        self._keys_today: set[str] = set()
        self._moved: set[int] = set()

    @property
    def action_number(self) -> int:
        """It is the same in a preview and after an import, which the action's id is not."""
        return self.campaign.revision + 1

    def move_to(self, day: int) -> None:
        self.day = self.state.day = day
        self._keys_today.clear()

    def reread_state(self) -> None:
        """Take up the stored day, calendar and house rules, after undo or an edit has changed them."""
        self.state.refresh_from_db()
        self._admit(self.state)
        self.day = self.state.day
        self._rules.clear()
        vars(self).pop("calendar", None)

    def enrol(self, subject: Someone) -> Someone:
        """Add a new ship or character, with its number and its account."""
        self.state.subjects_made += 1
        subject.number = self.state.subjects_made
        self.add(subject)
        Account.objects.create(campaign_id=self.campaign_id, subject_id=subject.pk)
        self._balances[subject.pk] = 0
        return subject

    def roll(
        self,
        name: str,
        subject: Subject,
        dice: str,
        label: str,
        modifiers: Sequence[Modifier] = (),
        *,
        path: str = "",
    ) -> Roll:
        """Roll for a subject. The next event recorded takes the roll.

        `path` tells apart rolls of one name, subject and day. Make it from stored game state
        ("search2.lot3"), never from an id.
        """
        key = f"{self.day}:{name}:{subject.number}:{path}" if path else f"{self.day}:{name}:{subject.number}"
        assert key not in self._keys_today, f"{key} was rolled twice: give each roll its own path"
        self._keys_today.add(key)
        thrown = parse_dice(dice)
        faces = keyed_faces(self._seed, key, thrown.sides)
        entered = key in self._entered
        if entered:
            faces = self._with_entered_faces(key, label, thrown.sides, faces)
        total = thrown.total(faces)
        if modifiers:
            modifiers = [modifier for modifier in modifiers if modifier.value]
            total += sum(modifier.value for modifier in modifiers)
        roll = Roll(key, name, label, dice, faces, modifiers, total, entered)
        self._unrecorded.append(roll)
        return roll

    def draw(
        self, name: str, subject: Subject, among: Sequence[Thing], label: str, *, path: str = ""
    ) -> Thing:
        """One of several things, evenly: a die with a side for each. Never order them by id."""
        if len(among) == 1:
            return among[0]
        roll = self.roll(name, subject, f"1d{len(among)}", label, path=path)
        roll.outcome = str(among[roll.total - 1])
        return among[roll.total - 1]

    def record(
        self,
        kind: str,
        subject: Subject | None,
        text: str,
        *,
        character: Subject | None = None,
        secret: bool = False,
        needs_referee: bool = False,
        day: int | None = None,
    ) -> NewEvent:
        """Record an event, with every roll made since the last one.

        Unless it is secret, the players of its subject see it; so do those of `character`, for an event
        of a ship that also concerns one of its people.
        """
        ship_id = None
        if subject is not None and subject.subject_kind == Subject.SHIP:
            ship_id = subject.pk
        elif subject is not None:
            character = subject
        rolls, self._unrecorded = self._unrecorded, []
        character_id = None if character is None else character.pk
        day = self.day if day is None else day
        return self.log.add(NewEvent(day, kind, ship_id, character_id, text, secret, needs_referee, rolls))

    def post(
        self,
        event: NewEvent,
        amount: int,
        category: str,
        memo: str,
        *,
        source: Subject | None = None,
        target: Subject | None = None,
        day: int | None = None,
        voids: int | None = None,
        alert: bool = True,
    ) -> None:
        """Move money, into overdraft if need be; a missing side is the outside world.

        A negative amount goes the other way, and nothing is posted for zero. `alert=False` is for
        history that is being copied in, whose overdrafts are long past.
        """
        if not amount:
            return
        if amount < 0:
            amount, source, target = -amount, target, source
        if amount > LARGEST_AMOUNT:
            raise Refusal(f"“{memo}” would come to more than the largest amount, {LARGEST_AMOUNT:,}.")
        source_id = None if source is None else self._adjust(source, -amount, alert=alert)
        target_id = None if target is None else self._adjust(target, amount)
        day = event.day if day is None else day
        event.entries.append(NewEntry(day, source_id, target_id, amount, category, memo, voids))

    def afford(self, buyer: Subject, cost: int, what: str) -> None:
        """Refuse a purchase beyond the buyer's cash, unless the referee allows the overdraft."""
        cash = self.cash(buyer)
        if cost > max(cash, 0) and not self.allow_overdraft:
            raise Shortfall(
                f"{buyer} is {self.money(cost - cash)} short of the {self.money(cost)} needed for {what}."
            )

    def save(self) -> None:
        """Write all that has changed. The action's end does this; call it sooner only to query the result."""
        assert not self._unrecorded, f"{self._unrecorded[0].key} was rolled, but no event recorded it"
        self.log.write()
        self.save_changes()
        if self._moved:
            moved, self._moved = list(self._moved), set()
            with connection.cursor() as cursor:
                cursor.execute(
                    "UPDATE core_account SET balance = moved.balance "
                    "FROM unnest(%s::bigint[], %s::bigint[]) AS moved (id, balance) WHERE subject_id = moved.id",
                    [moved, [self._balances[pk] for pk in moved]],
                )

    def _adjust(self, subject: Subject, change: int, *, alert: bool = False) -> int:
        pk: int = subject.pk
        before = self._balances.get(pk)
        if before is None:
            before = self.cash(subject)
        after = self._balances[pk] = before + change
        self._moved.add(pk)
        if abs(after) > LARGEST_BALANCE:
            raise Refusal(f"The account of {subject} would pass the largest balance, {LARGEST_BALANCE:,}.")
        if alert and after < 0 <= before:
            waiting, self._unrecorded = self._unrecorded, []
            self.record("core.overdraft", subject, f"{subject} has gone into overdraft.", needs_referee=True)
            self._unrecorded = waiting
        return pk

    def _with_entered_faces(self, key: str, label: str, sides: Sequence[int], rolled: list[int]) -> list[int]:
        entered = self._entered[key]
        if len(entered) != len(sides):
            raise ValidationError({"dice": [f"{label} takes {len(sides)} dice, not {len(entered)}."]})
        for face, size in zip(entered, sides, strict=True):
            if face is not None and not 1 <= face <= size:
                raise ValidationError({"dice": [f"{label}: a die of {size} sides cannot show {face}."]})
        self.entered_keys.add(key)
        return [ours if theirs is None else theirs for theirs, ours in zip(entered, rolled, strict=True)]
