"""Buying cargo, and what it costs afterwards."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet.categories import CARGO
from campaigns.fleet.models import Cargo, Ship
from campaigns.fleet.stowage import check_room, stow
from campaigns.worlds.models import World
from economy.trade.models import TRADE, Lot, Purchase
from economy.trade.rules import prices
from economy.trade.rules.goods import Good, parse_flags
from economy.trade.rules.house import TradeRules
from economy.trade.selectors import market as markets
from economy.trade.selectors.cargo import Ware
from economy.trade.serializers.orders import BuyOrder
from economy.trade.serializers.shown import BoughtSerializer
from economy.trade.services.dealing import TRANSPORT, next_deal

LONGEST_NOTES = 200


@action("Buy cargo", BuyOrder, on=Ship, returns=BoughtSerializer)
def buy(turn: Turn, ship: Ship, *, lot: Lot, tons: int | None = None) -> Purchase:
    """If the ship leaves for another world than the one it named, the price is worked out again for that one."""
    markets.require_on_offer(markets.require_market(turn, ship), lot, "lot")
    good, tons = lot.good, tons or lot.left
    if good is None or lot.price is None:
        raise Refusal("That lot is not for sale: it can only be carried as freight.", field="lot")
    if tons > lot.left:
        raise Refusal(f"The lot has only {counted(lot.left, 'ton')}.", field="tons")
    if tons < lot.left and not turn.rules(TradeRules).part_lots:
        raise Refusal(
            f"A lot is bought whole, all {lot.left} tons, unless a house rule allows part.", field="tons"
        )

    # One lot makes one cargo, or buying it ton by ton would win an offer for each.
    purchase = turn.one(Purchase, lot=lot) or _new_purchase(turn, ship, lot, good)
    cargo, cost, what = purchase.cargo, tons * lot.price, f"{counted(tons, 'ton')} of {good.name}"
    turn.change(cargo, tons=cargo.tons + tons, cost=cargo.cost + cost)
    check_room(turn, ship)
    turn.afford(ship, cost, what)
    lot.taken += tons
    flagged = f" It is flagged: {cargo.notes}." if cargo.notes else ""
    event = turn.record(
        "trade.purchase", ship, f"{ship} bought {what} at {turn.money(lot.price)} a ton.{flagged}"
    )
    turn.post(event, cost, CARGO, f"Bought {what}", source=ship)
    return purchase


def _new_purchase(turn: Turn, ship: Ship, lot: Lot, good: Good) -> Purchase:
    path, flags = next_deal(turn, ship), []
    for number, (name, throw) in enumerate(parse_flags(good.flags), start=1):
        if throw:
            roll = turn.roll(
                "trade.flag", ship, "2d6", f"{name.capitalize()} on {throw}+", path=f"{path}.{number}"
            )
            roll.outcome = "yes" if roll.total >= throw else "no"
        if not throw or roll.total >= throw:
            flags.append(name)
    notes = ", ".join(flags)[:LONGEST_NOTES]
    return turn.add(
        Purchase(
            cargo=stow(turn, Cargo(ship=ship, name=good.name, tons=0, notes=notes, loaded_by=TRADE)),
            goods=lot.goods,
            tech=lot.market.world.profile.tech,
            lot=lot,
            priced_for=lot.market.destination,
            price=lot.price or 0,
            before_tech=lot.before_tech,
        )
    )


def price_for(turn: Turn, purchase: Purchase, destination: World) -> None:
    """Settle the price for the world that the ship is really leaving for."""
    cargo, house = purchase.cargo, turn.rules(TradeRules)
    stake = Ware(cargo, purchase.good, purchase).stake
    price = stake.price_for(destination, house)
    purchase.priced_for = None
    if more := stake.cost_for(destination, house) - cargo.cost:
        text = (
            f"{cargo} aboard {cargo.ship} was priced again for {destination.public_name}: "
            f"{turn.money(price)} a ton, not {turn.money(purchase.price)}."
        )
        event = turn.record("trade.repriced", cargo.ship, text)
        turn.post(event, more, CARGO, f"{cargo}, priced again", source=cargo.ship)
        cargo.cost += more
        purchase.price = price


def transport_due(turn: Turn) -> int | None:
    days = (
        prices.next_week_begins(purchase.cargo.loaded_day, turn.day)
        for purchase in turn.rows(Purchase)
        if purchase.weekly_cost
    )
    return min(days, default=None)


def charge_transport(turn: Turn) -> None:
    """A week in the hold is begun once its first day closes with the cargo still aboard."""
    for purchase in sorted(turn.rows(Purchase), key=lambda purchase: purchase.cargo.ship.number):
        cargo, cost = purchase.cargo, purchase.weekly_cost
        if cost and prices.next_week_begins(cargo.loaded_day, turn.day) == turn.day:
            what = f"{counted(cargo.tons, 'ton')} of {cargo}"
            event = turn.record(
                "trade.transport", cargo.ship, f"{cargo.ship} paid for a week's care of {what}."
            )
            turn.post(event, cost, TRANSPORT, f"Transport of {what}", source=cargo.ship)
