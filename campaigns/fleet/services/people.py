"""Characters and their posts."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.actions import action
from campaigns.core.calendars import Period
from campaigns.core.models import Subject
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet import selectors
from campaigns.fleet.hooks import EDITING_CHARACTER, RETIRING, Retirement
from campaigns.fleet.models import Character, CrewPost, Share, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.people import (
    CharacterSerializer,
    CrewSerializer,
    HireOrder,
    NewCharacterOrder,
    RetirementOrder,
)
from campaigns.fleet.serializers.shares import BuyOutOrder
from campaigns.fleet.services import shares
from campaigns.fleet.services.subjects import delete_if_unused, mark_retired, open_account
from campaigns.fleet.stowage import check_room, require_in_service


@action("Add a character", NewCharacterOrder, returns=CharacterSerializer)
def add_character(
    turn: Turn, *, opening_cash: int | None = 0, in_service: bool = False, **values: Any
) -> Character:
    first_day = None if in_service else turn.day
    character = turn.enrol(Character(subject_kind=Subject.CHARACTER, first_day=first_day, **values))
    if opening_cash is None:
        opening_cash = turn.rules(FleetRules).pc_cash if character.is_pc else 0
    open_account(turn, character, opening_cash)
    turn.summary = f"Added the character {character}"
    return character


@action("Edit the character", CharacterSerializer, on=Character, edits=True, returns=CharacterSerializer)
def edit_character(turn: Turn, character: Character, **values: Any) -> Character:
    EDITING_CHARACTER(turn, character, values)
    turn.change(character, **values)
    if post := selectors.post_of(turn, character):
        check_room(turn, post.ship)
    turn.summary = f"Edited {character}"
    if values.keys() == {"away"}:
        turn.summary = f"{character} is {'away' if character.away else 'back'}"
    return character


@action("Retire the character", RetirementOrder, on=Character)
def retire_character(turn: Turn, character: Character, *, heir: Character | None = None) -> None:
    """They leave their post, and pay nothing more. Their ledger is kept."""
    require_in_service(character)
    payer = selectors.living_payer(turn, character)
    if post := selectors.post_of(turn, character):
        end_post(turn, post)
    RETIRING(turn, Retirement(character, turn.day - 1, payer))
    mark_retired(turn, character)
    turn.summary = turn.record("fleet.retired", character, f"{character} retired.").text
    if heir:
        for share in selectors.holdings(turn, character):
            shares.hand_over(turn, share, heir, share.percent, field="heir")


@action("Buy out", BuyOutOrder, on=Share)
def buy_out(turn: Turn, share: Share, *, price: int, retire: bool = False) -> None:
    """The ship pays for the share from its own account, and the other shares grow to take its place."""
    shares.buy_back(turn, share, price)
    if retire:
        retire_character(turn, share.character)
    turn.summary = f"{share.ship} bought out {share.character}{', who retired' if retire else ''}"


@action("Delete the character", on=Character, then=lambda campaign, _: f"/c/{campaign}/characters/")
def delete_character(turn: Turn, character: Character) -> None:
    delete_if_unused(turn, character)


@action("Sign on", HireOrder, returns=CrewSerializer)
def hire(
    turn: Turn,
    *,
    ship: Ship,
    character: Character | None = None,
    newcomer: Mapping[str, Any] | None = None,
    in_service: bool = False,
    **terms: Any,
) -> CrewPost:
    require_in_service(ship)
    if character is None:
        character = add_character(turn, in_service=in_service, **newcomer or {})
    require_in_service(character)
    if held := selectors.post_of(turn, character):
        raise Refusal(
            f"{character} is already {held.role} of {held.ship}: end that post first.", field="character"
        )
    post = turn.add(
        CrewPost(ship=ship, character=character, first_day=None if in_service else turn.day, **terms)
    )
    check_room(turn, ship)
    turn.summary = f"Signed on {post}"
    return post


@action("Change the post", CrewSerializer, on=CrewPost, edits=True, returns=CrewSerializer)
def edit_post(turn: Turn, post: CrewPost, **terms: Any) -> CrewPost:
    """New pay applies to the whole of the present period."""
    _require_held(post)
    new_period = terms.get("pay_period", post.pay_period) != post.pay_period
    if new_period and post.hired_by_subsystem:
        raise Refusal(
            f"{post.character} was hired by the {post.pay_period}: sign them off, and on again, to change that.",
            field="pay_period",
        )
    if new_period and post.first_day != turn.day:
        # The days so far stay on the old terms, or a week and a month would both pay for them.
        kept = {
            name: getattr(post, name) for name in ("ship", "character", "role", "salary", "extra", "paid_by")
        }
        end_post(turn, post)
        post = turn.add(CrewPost(first_day=turn.day, **kept))
    turn.summary = f"Changed the post of {post.character}"
    return turn.change(post, **terms)


@action("Sign off", on=CrewPost)
def end_post(turn: Turn, post: CrewPost) -> None:
    """The days already worked are paid when the period closes."""
    _require_held(post)
    turn.summary = f"Signed off {post}"
    # A subsystem that is off would never come to remove it. One that hires its own hands paid them as it went off.
    unpaid = Period(turn.day, turn.day) if post.hired_by_subsystem else selectors.pay_period(turn, post)
    if post.first_day == turn.day or not turn.days_on(post.paid_by, unpaid):
        turn.remove(post)
    else:
        post.last_day = turn.day - 1


def _require_held(post: CrewPost) -> None:
    if post.last_day is not None:
        raise Refusal(f"{post.character} has already left {post.ship}.")
