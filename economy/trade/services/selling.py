"""Offers for cargo, and taking them."""

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet.categories import CARGO
from campaigns.fleet.models import Cargo, Ship
from economy.trade.models import Offer
from economy.trade.rules import prices
from economy.trade.selectors import cargo as hold
from economy.trade.selectors import market as markets
from economy.trade.selectors.screen import Sale
from economy.trade.serializers.orders import SellOrder
from economy.trade.serializers.shown import SaleSerializer, SalesSerializer
from economy.trade.services.dealing import kept, last_day_standing, next_deal, read_price


@action("Get an offer", SellOrder, on=Ship, returns=SaleSerializer)
def offer(turn: Turn, ship: Ship, *, cargo: Cargo, tons: int | None = None) -> Sale:
    """A cargo gets one offer a week on a world, to take in whole or in part."""
    ware = _ware(turn, ship, cargo)
    if tons and tons > cargo.tons:
        raise Refusal(f"There are only {counted(cargo.tons, 'ton')} of {cargo}.", field="tons")
    standing = hold.offer_for(turn, cargo) or _new_offer(turn, ship, ware)
    turn.summary = f"{ship} has an offer of {turn.money(standing.price)} a ton for {cargo}"
    return Sale.of(ware, standing, tons)


def _ware(turn: Turn, ship: Ship, cargo: Cargo) -> hold.Ware:
    if cargo.ship != ship:
        raise Refusal(f"That cargo is not aboard {ship}.", field="cargo")
    if not cargo.tons:
        raise Refusal(f"{cargo} weighs nothing, and goods sell by the ton.", field="cargo")
    ware = hold.ware_of(turn, cargo)
    if not (ware and ware.purchase):
        markets.require_itemised(ship)
    world = markets.port_of(turn, ship)
    if ware is None and hold.is_consigned(cargo):
        raise Refusal(f"{cargo} is carried for someone else, so {ship} cannot sell it.", field="cargo")
    if ware is None:
        raise Refusal(
            f"No goods are called “{cargo}”: rename the cargo, or add them under House rules.", field="cargo"
        )
    if ware.just_bought:
        raise Refusal(f"{cargo} was bought at {world}: it gets no offer here until {ship} has been away.")
    return ware


def _new_offer(turn: Turn, ship: Ship, ware: hold.Ware) -> Offer:
    world, cargo = markets.port_of(turn, ship), ware.cargo
    if world.profile.tech is None:
        raise Refusal(f"{world} has no tech level: fill in its UWP.")
    turn.remove(*(old for old in turn.rows(Offer, cargo=cargo) if old.last_day < turn.day))
    label, path = f"Offer for {cargo}", next_deal(turn, ship)
    roll = turn.roll("trade.sale", ship, prices.PRICE_DICE, label, ware.stake.modifiers_at(world), path=path)
    price = read_price(turn, "sale", ware.good, roll)
    turn.record(
        "trade.offer",
        ship,
        f"{ship} was offered {turn.money(price)} a ton for {cargo} at {world.public_name}.",
    )
    return turn.add(
        Offer(cargo=cargo, world=world, last_day=last_day_standing(turn), price=price, throw=kept(roll))
    )


@action("Sell cargo", SellOrder, on=Ship, returns=SaleSerializer)
def sell(turn: Turn, ship: Ship, *, cargo: Cargo, tons: int | None = None) -> Sale:
    """At this week's offer, which is rolled now if there is none yet."""
    sale: Sale = offer(turn, ship, cargo=cargo, tons=tons)
    what = f"{counted(sale.tons, 'ton')} of {cargo}"
    result = f"a {'loss' if sale.profit < 0 else 'profit'} of {turn.money(abs(sale.profit))}"
    turn.summary = f"{ship} sold {what} at {turn.money(sale.offer.price)} a ton, for {result}."
    turn.post(turn.record("trade.sale", ship, turn.summary), sale.total, CARGO, f"Sold {what}", target=ship)
    if sale.tons == cargo.tons:
        turn.remove(cargo)
    else:
        turn.change(cargo, tons=cargo.tons - sale.tons, cost=cargo.cost - sale.cost)
    return sale


@action("Get offers", on=Ship, returns=SalesSerializer)
def offer_all(turn: Turn, ship: Ship) -> dict[str, list[Sale]]:
    """An offer for every cargo that can be sold here."""
    world = markets.port_of(turn, ship)
    sales = [offer(turn, ship, cargo=ware.cargo) for ware in hold.sellable(turn, ship)]
    if not sales:
        raise Refusal(f"{ship} has no cargo that it can sell at {world}.")
    turn.summary = f"{ship} has {counted(len(sales), 'offer')} for its cargo"
    return {"offers": sales}


@action("Take every offer", on=Ship, returns=SalesSerializer)
def sell_all(turn: Turn, ship: Ship) -> dict[str, list[Sale]]:
    """Sells each cargo that has an offer standing here."""
    offered = [ware.cargo for ware in hold.sellable(turn, ship) if hold.offer_for(turn, ware.cargo)]
    if not offered:
        raise Refusal(f"{ship} has no offer standing: get offers first.")
    sales = [sell(turn, ship, cargo=cargo) for cargo in offered]
    total = turn.money(sum(sale.total for sale in sales))
    turn.summary = f"{ship} sold {counted(len(sales), 'cargo', 'cargoes')} for {total}"
    return {"offers": sales}
