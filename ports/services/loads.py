"""Trade in loads."""

from campaigns.core.actions import action
from campaigns.core.money import prorated
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import listed
from campaigns.fleet import selectors as fleet
from campaigns.fleet.categories import CARGO
from campaigns.fleet.models import Cargo, Character, Ship
from campaigns.fleet.stowage import require_itemised, stow
from campaigns.worlds.models import World
from ports import rules
from ports.models import RolledPrice, Visit
from ports.rules import PortRules
from ports.selectors import loads as markets
from ports.selectors.business import PORTS
from ports.selectors.loads import Market, Price
from ports.selectors.ratings import in_money, port_of, require_ratings
from ports.serializers.loads import (
    BargainOrder,
    DealOrder,
    LoadMarketSerializer,
    LoadPriceSerializer,
    PurchaseOrder,
    RerollOrder,
)
from ports.services.weeks import berths_of, stay_on


@action("Roll the prices", on=Ship, returns=LoadMarketSerializer)
def roll_prices(turn: Turn, ship: Ship) -> Market | None:
    """They stand for the whole visit."""
    world, house = _market_world(turn, ship), turn.rules(PortRules)
    if markets.visit_of(turn, ship):
        raise Refusal(f"The prices at {world} have been rolled for this visit.")
    ratings = require_ratings(turn, world, *(goods.rating for goods in house.goods))
    (berth,) = berths_of(turn, [ship])
    prices = []
    for place, (goods, rating) in enumerate(zip(house.goods, ratings, strict=True), 1):
        market = rules.market_for(goods, rating, house)
        dice, label = f"{rules.price_dice(market, house)}d6", f"{goods.name}, {markets.MARKET_WORDS[market]}"
        roll = turn.roll("ports.price", ship, dice, label, path=f"stay{berth.stays}.goods{place}")
        times = f"×{goods.times}, " if goods.times > 1 else ""
        roll.outcome = f"{times}{turn.money(in_money(turn, roll.total * goods.times))} a load"
        prices.append({"goods": goods.name, "market": market, "faces": roll.faces, "times": goods.times})
    turn.record("ports.prices", ship, f"The crew of {ship} asked the prices at {world.public_name}.")
    turn.remove(*(earlier for earlier in turn.rows(Visit, ship=ship) if earlier.world == world))
    first_day = ship.arrived_day or 0
    days = {"first_day": first_day, "last_day": turn.day, "rolled_week": markets.week_of(turn, first_day)}
    turn.add(Visit(ship=ship, world=world, prices=prices, **days))
    return markets.market(turn, ship)


@action("Reroll a die", RerollOrder, on=Ship, returns=LoadPriceSerializer)
def reroll_price(turn: Turn, ship: Ship, *, goods: str, die: int) -> Price:
    """One die of one price, in each further week of a visit. The new face stands."""
    visit, rolled = _on_sale(turn, ship, goods)
    if (week := markets.week_of(turn, visit.first_day)) <= visit.rolled_week:
        next_day = visit.first_day + (visit.rolled_week + 1) * turn.rules(PortRules).week_days
        raise Refusal(f"A die can be rerolled once in each further week: next on {turn.date(next_day)}.")
    if die > len(rolled["faces"]):
        raise Refusal(f"The price of {rolled['goods']} has only {len(rolled['faces'])} dice.", field="die")
    stay_on(turn, ship)
    label = f"{rolled['goods']}, in place of a {rolled['faces'][die - 1]}"
    roll = turn.roll("ports.price", ship, "1d6", label, path="reroll")
    visit.rolled_week, rolled["faces"][die - 1] = week, roll.total
    price = turn.money(in_money(turn, sum(rolled["faces"]) * rolled["times"]))
    text = f"A load of {rolled['goods']} at {visit.world.public_name} now stands at {price}."
    turn.record("ports.prices", ship, text)
    return markets.price_of(turn, visit, rolled)


@action("Bargain", BargainOrder, on=Ship, returns=LoadPriceSerializer)
def bargain(turn: Turn, ship: Ship, *, goods: str, character: Character, side: str) -> Price:
    """A character's rank moves one price in the crew's favour, for the rest of this week."""
    visit, rolled = _on_sale(turn, ship, goods)
    rank, struck = markets.business_rank(turn, character), markets.bargains(turn, visit)
    if character not in fleet.aboard(turn, ship):
        raise Refusal(f"{character} is not aboard {ship}.", field="character")
    if not rank:
        raise Refusal(
            f"{character} has no rank in {turn.rules(PortRules).business_skill}.", field="character"
        )
    if any(other["character"] == character.number for other in struck):
        raise Refusal(f"{character} has already moved a price this week.", field="character")
    if any((other["goods"], other["side"]) == (rolled["goods"], side) for other in struck):
        raise Refusal("That price has already been moved this week.", field="goods")
    stay_on(turn, ship)
    terms = {"character": character.number, "goods": rolled["goods"], "side": side, "rank": rank}
    visit.bargains = [*struck, {"week": markets.week_of(turn, visit.first_day), **terms}]
    price = markets.price_of(turn, visit, rolled)
    moved = f"down to {turn.money(price.buy)}" if side == "buy" else f"up to {turn.money(price.sell)}"
    turn.record(
        "ports.bargain", ship, f"{character} talked a load of {price.goods} {moved}.", character=character
    )
    return price


@action("Buy loads", PurchaseOrder, on=Ship, returns=LoadPriceSerializer)
def buy_loads(turn: Turn, ship: Ship, *, goods: str, loads: int = 1) -> Price:
    visit, rolled = _on_sale(turn, ship, goods)
    price = markets.price_of(turn, visit, rolled)
    cost, what = price.buy * loads, f"{fleet.in_hold_units(turn, loads)} of {price.goods}"
    stow(turn, Cargo(ship=ship, name=price.goods, tons=loads, cost=cost, loaded_by=PORTS))
    turn.afford(ship, cost, what)
    event = turn.record("ports.bought", ship, f"{ship} bought {what} at {turn.money(price.buy)} each.")
    turn.post(event, cost, CARGO, f"Bought {what}", source=ship)
    return markets.price_of(turn, visit, rolled)


@action("Sell loads", DealOrder, on=Ship, returns=LoadPriceSerializer)
def sell_loads(turn: Turn, ship: Ship, *, goods: str, loads: int = 1) -> Price:
    """The oldest go first. A load is not sold on the visit on which it was bought."""
    visit, rolled = _on_sale(turn, ship, goods)
    price = markets.price_of(turn, visit, rolled)
    if loads > price.saleable:
        why = ": the rest was bought on this visit" if price.held > price.saleable else ""
        has = fleet.in_hold_units(turn, price.saleable)
        raise Refusal(f"{ship} has {has} of {price.goods} to sell here{why}.", field="loads")
    paid = _unload(turn, markets.saleable(turn, visit, price.goods), loads)
    what = f"{fleet.in_hold_units(turn, loads)} of {price.goods}"
    text = f"{ship} sold {what} for {turn.money(price.sell * loads)}, having paid {turn.money(paid)}."
    turn.post(turn.record("ports.sold", ship, text), price.sell * loads, CARGO, f"Sold {what}", target=ship)
    return markets.price_of(turn, visit, rolled)


def _unload(turn: Turn, stock: list[Cargo], loads: int) -> int:
    """Take loads out of the hold, and say what they had cost."""
    paid = 0
    for cargo in stock:
        if taken := min(loads, cargo.tons):
            cost = prorated(cargo.cost, taken, cargo.tons)
            turn.change(cargo, tons=cargo.tons - taken, cost=cargo.cost - cost)
            loads, paid = loads - taken, paid + cost
    turn.remove(*(cargo for cargo in stock if not cargo.tons))
    return paid


def _market_world(turn: Turn, ship: Ship) -> World:
    if not turn.rules(PortRules).loads:
        raise Refusal(
            "This campaign has no trade in loads: switch it on in the house rules of the week in port."
        )
    require_itemised(ship, markets.USE)
    return port_of(turn, ship)


def _on_sale(turn: Turn, ship: Ship, goods: str) -> tuple[Visit, RolledPrice]:
    world = _market_world(turn, ship)
    if not (visit := markets.visit_of(turn, ship)):
        raise Refusal(f"The prices at {world} have not been rolled for this visit: roll them first.")
    wanted = " ".join(goods.replace("_", " ").replace("-", " ").split()).casefold()
    for rolled in visit.prices:
        if rolled["goods"].casefold() in (wanted, goods.casefold()):
            return visit, rolled
    raise Refusal(f"The goods here are {listed(rolled['goods'] for rolled in visit.prices)}.", field="goods")
