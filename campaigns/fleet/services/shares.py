"""Who owns a ship, and what they draw from it."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet import rules, selectors
from campaigns.fleet.models import Character, Share, Ship
from campaigns.fleet.rules import as_percent
from campaigns.fleet.serializers.shares import (
    DividendOrder,
    DividendSerializer,
    NewShareOrder,
    ShareSaleOrder,
    ShareSerializer,
)
from campaigns.fleet.stowage import require_in_service

# The ledger's categories.
DIVIDEND = "dividend"
SHARES = "shares"


@dataclass
class Dividend:
    paid: int
    kept: int


@action("Give a share", NewShareOrder, returns=ShareSerializer)
def add_share(turn: Turn, *, ship: Ship, character: Character, percent: Decimal, price: int = 0) -> Share:
    """Out of the part of the ship that nobody holds."""
    require_in_service(character)
    if held := _share_of(turn, ship, character):
        raise Refusal(
            f"{character} already holds {as_percent(held.percent)} of {ship}: change that share instead.",
            field="character",
        )
    _require_unheld(turn, ship, percent)
    what = f"{as_percent(percent)} of {ship}"
    if price:
        turn.afford(character, price, what)
        event = turn.record("fleet.share", ship, f"{character} bought {what}.", character=character)
        turn.post(event, price, SHARES, f"{what}, for {character}", source=character, target=ship)
    turn.summary = f"{character} now holds {what}"
    return turn.add(Share(ship=ship, character=character, percent=percent))


@action("Share equally among the PCs", on=Ship)
def share_equally(turn: Turn, ship: Ship) -> None:
    """The part of the ship that nobody holds goes to the PCs of its crew who have no share yet."""
    takers, unheld = selectors.without_shares(turn, ship), selectors.unheld(turn, ship)
    if not takers:
        raise Refusal(f"No PC of the crew of {ship} is without a share.")
    if unheld < len(takers) * rules.LEAST_SHARE:
        raise Refusal(f"All of {ship} is already held: change or sell a share instead.")
    for taker, percent in zip(takers, rules.share_out(unheld, [1] * len(takers)), strict=True):
        add_share(turn, ship=ship, character=taker, percent=percent)
    turn.summary = f"Shared {as_percent(unheld)} of {ship} among {counted(len(takers), 'PC')}"


@action("Change the share", ShareSerializer, on=Share, edits=True, returns=ShareSerializer)
def edit_share(turn: Turn, share: Share, *, percent: Decimal | None = None) -> Share:
    if percent is not None:
        _require_unheld(turn, share.ship, percent - share.percent)
        share.percent = percent
    turn.summary = f"{share.character} now holds {as_percent(share.percent)} of {share.ship}"
    return share


@action("Take the share away", on=Share)
def remove_share(turn: Turn, share: Share) -> None:
    turn.remove(share)
    turn.summary = f"Took away {share}"


@action("Sell the share", ShareSaleOrder, on=Share, returns=ShareSerializer)
def sell_share(
    turn: Turn, share: Share, *, buyer: Character, price: int, percent: Decimal | None = None
) -> Share:
    """The buyer pays from their own account."""
    seller, percent = share.character, percent or share.percent
    if percent > share.percent:
        raise Refusal(f"{seller} holds only {as_percent(share.percent)} of {share.ship}.", field="percent")
    what = f"{as_percent(percent)} of {share.ship}"
    bought = hand_over(turn, share, buyer, percent, field="buyer")
    turn.afford(buyer, price, what)
    # The price is between the two of them, so the ship's players get only the event that lacks it.
    how = f"sold {what} to {buyer} for {turn.money(price)}" if price else f"gave {what} to {buyer}"
    event = turn.record("fleet.share_sale", seller, f"{seller} {how}.")
    turn.post(event, price, SHARES, f"{what}, from {seller} to {buyer}", source=buyer, target=seller)
    turn.summary = event.text
    return bought


def buy_back(turn: Turn, share: Share, price: int) -> None:
    """Every other part of the ship grows in proportion, the unheld part too: it is their cash that pays."""
    ship, seller = share.ship, share.character
    what = f"{as_percent(share.percent)} of {ship}"
    turn.afford(ship, price, what)
    others = [other for other in selectors.shares(turn, ship) if other is not share]
    if others:
        parts = rules.share_out(
            share.percent, [*(other.percent for other in others), selectors.unheld(turn, ship)]
        )
        for other, part in zip(others, parts, strict=False):
            other.percent += part
    turn.remove(share)
    text = f"{ship} bought out the {as_percent(share.percent)} share of {seller} for {turn.money(price)}."
    event = turn.record("fleet.buy_out", ship, text, character=seller)
    turn.post(event, price, SHARES, f"Buy-out of {seller}, {what}", source=ship, target=seller)


def hand_over(turn: Turn, share: Share, taker: Character, percent: Decimal, *, field: str) -> Share:
    """Move a part of a share to someone else; returns all that they now hold."""
    if taker == share.character:
        raise Refusal(f"That share is already held by {taker}.", field=field)
    require_in_service(taker)
    if percent == share.percent:
        turn.remove(share)
    else:
        share.percent -= percent
    if taken := _share_of(turn, share.ship, taker):
        taken.percent += percent
    else:
        taken = turn.add(Share(ship=share.ship, character=taker, percent=percent))
    text = f"{taker} now holds {as_percent(taken.percent)} of {share.ship}."
    turn.record("fleet.share", share.ship, text, character=taker)
    return taken


@action("Pay a dividend", DividendOrder, on=Ship, returns=DividendSerializer)
def pay_dividend(turn: Turn, ship: Ship, *, amount: int) -> Dividend:
    """It is split by share. The part that nobody holds stays with the ship."""
    held = selectors.shares(turn, ship)
    if not held:
        raise Refusal(f"Nobody holds a share of {ship}: give out some shares first.")
    parts = rules.dividends(amount, [share.percent for share in held])
    dividend = Dividend(sum(parts), amount - sum(parts))
    turn.afford(ship, dividend.paid, "the dividend")
    kept = f", of which it keeps {turn.money(dividend.kept)}" if dividend.kept else ""
    event = turn.record("fleet.dividend", ship, f"{ship} declared a dividend of {turn.money(amount)}{kept}.")
    for share, part in zip(held, parts, strict=True):
        memo = f"Dividend to {share.character}, {as_percent(share.percent)} of {ship}"
        turn.post(event, part, DIVIDEND, memo, source=ship, target=share.character)
    return dividend


def _share_of(turn: Turn, ship: Ship, character: Character) -> Share | None:
    return next((share for share in turn.rows(Share, ship=ship) if share.character == character), None)


def _require_unheld(turn: Turn, ship: Ship, percent: Decimal) -> None:
    if percent > (unheld := selectors.unheld(turn, ship)):
        total = rules.WHOLE_SHIP - unheld + percent
        raise Refusal(
            f"The shares of {ship} would come to {as_percent(total)}: only {as_percent(unheld)} is unheld.",
            field="percent",
        )
