"""Searching the market."""

from collections.abc import Sequence
from dataclasses import asdict

from campaigns.core.actions import action
from campaigns.core.dice import Modifier, Roll, parse_dice
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from economy.trade.models import Lot, Market
from economy.trade.rules import goods, prices, traffic
from economy.trade.rules.house import PASSAGES, SIZES, TradeRules
from economy.trade.selectors import market as markets
from economy.trade.selectors.screen import Week, week_of
from economy.trade.serializers.orders import SearchOrder
from economy.trade.serializers.shown import WeekSerializer
from economy.trade.services.dealing import kept, last_day_standing, read_price, tally_of


@action("Search the market", SearchOrder, on=Ship, returns=WeekSerializer)
def search(turn: Turn, ship: Ship, *, destination: World) -> Week:
    """A search stands for a week. Until something is booked or bought, another destination reads the same dice."""
    markets.require_itemised(ship)
    world, market = markets.port_of(turn, ship), markets.current(turn, ship)
    if market and market.destination == destination:
        turn.summary = f"Looked at the same market again for {ship}"
        return week_of(turn, market)
    if market and markets.is_committed(market, turn.rows(Lot, market=market)):
        raise Refusal(
            f"{ship} has booked or bought for {market.destination}, so that stays its destination here until "
            f"a new search on {turn.date(market.last_day + 1)}.",
            field="destination",
        )
    parsecs = markets.trip_to(turn, ship, destination).parsecs
    run = markets.run_to(turn, ship, destination)
    if market:
        turn.remove(*turn.rows(Lot, market=market))
        turn.change(market, destination=destination, parsecs=parsecs, throws={})
        did = f"changed its destination to {destination.public_name}"
    else:
        market = _new_market(turn, ship, world, destination, parsecs)
        did = f"searched the market at {world.public_name} for {destination.public_name}"

    look = _Look(turn, market, run)
    market.found = {passage: look.count(passage) for passage in PASSAGES}
    lots = look.lots()
    if market.second_look:
        lots += _Look(turn, market, run, second=True).lots(after=len(lots))
    if market.pk is None:
        turn.add(market)
    turn.add_all(lots)
    waiting = listed(f"{count} {passage}" for passage, count in market.found.items())
    turn.record("trade.search", ship, f"{ship} {did}: {waiting} passengers, and {counted(len(lots), 'lot')}.")
    turn.summary = f"{ship} {did}"
    return week_of(turn, market, lots=lots)


def _new_market(turn: Turn, ship: Ship, world: World, destination: World, parsecs: int | None) -> Market:
    turn.remove(*(old for old in turn.rows(Market, ship=ship) if old.world == world))
    tally = tally_of(turn, ship)
    tally.searches += 1
    return Market(
        ship=ship,
        world=world,
        destination=destination,
        parsecs=parsecs,
        number=tally.searches,
        last_day=last_day_standing(turn),
    )


@action("Take a second look", on=Ship, returns=WeekSerializer)
def second_look(turn: Turn, ship: Ship) -> Week:
    """A broker rolls for lots once more in the week, and finds cargo to buy but no freight."""
    market = markets.require_market(turn, ship)
    if not markets.has_broker(turn, ship):
        raise Refusal(
            f"Nobody aboard {ship} has the skill {turn.rules(TradeRules).broker_skill or 'for it'}."
        )
    if market.second_look:
        raise Refusal(f"The broker of {ship} has already taken this week's second look.")
    market.second_look = True
    look = _Look(turn, market, markets.run_to(turn, ship, market.destination), second=True)
    lots = turn.add_all(look.lots(after=len(turn.rows(Lot, market=market))))
    found = listed(f"{counted(lot.tons, 'ton')} of {lot.good.name}" for lot in lots if lot.good) or "nothing"
    turn.record("trade.second_look", ship, f"The broker of {ship} took a second look, and found {found}.")
    return week_of(turn, market)


class _Look:
    """One reading of the tables. It rolls only the dice that its market has not rolled yet."""

    def __init__(self, turn: Turn, market: Market, run: traffic.Run, *, second: bool = False) -> None:
        self.turn, self.market, self.run, self.second = turn, market, run, second
        self.house = turn.rules(TradeRules)
        self.prefix = "second." if second else ""

    def count(self, column: str) -> int:
        throw = traffic.throw_for(column, self.run, self.house)
        if throw is None:
            return 0
        label = f"{column} {'passengers' if column in PASSAGES else 'lots'}"
        label = f"Second look, {label}" if self.second else label.capitalize()
        roll = self._roll(f"trade.{column}", "count", throw.dice, label, throw.modifiers)
        count = traffic.count_for(column, roll.total)
        roll.outcome = "" if count == roll.total else str(count)
        self.market.throws[self.prefix + column] = kept(roll)
        return count

    def lots(self, after: int = 0) -> list[Lot]:
        house = self.house
        counts = {size: self.count(size) for size in SIZES}
        found = [(size, number) for size in SIZES for number in range(1, counts[size] + 1)]
        table = goods.goods_sold_on(self.market.world.trade_codes, house.goods_tables, house.goods)
        for_sale = (house.broker_lots if self.second else house.lots_for_sale) if table else 0
        as_freight = self.run.takes_freight and not self.second
        lots = []
        # A lot that can be neither carried nor bought is left out.
        for place, (size, number) in enumerate(found if as_freight else found[:for_sale]):
            lot = Lot(market=self.market, position=after + place, size=size, as_freight=as_freight)
            if place >= for_sale or not house.own_lot_sizes:
                lot.tons = self._tons(f"{size}{number}", house.lot_dice(size), f"{size.title()} lot {number}")
            if place < for_sale:
                self._put_on_sale(lot, f"sale{place + 1}", table)
            lots.append(lot)
        return lots

    def _tons(self, path: str, dice: str, what: str) -> int:
        return traffic.lot_tons(self._roll("trade.tons", path, dice, f"{what}, tons").total)

    def _put_on_sale(self, lot: Lot, path: str, table: list[goods.Good]) -> None:
        """The dice go with the place among the lots for sale, so that every destination sees the same goods."""
        roll = self._roll("trade.goods", path, "d66", "Its goods")
        good = goods.good_for(roll.total, table)
        roll.outcome = good.name
        if self.house.own_lot_sizes:
            lot.tons = self._tons(path, good.own_lot, good.name)
        modifiers = goods.modifiers_on(self.market.world.trade_codes, good.purchase)
        tech = prices.tech_modifier(self.run.source.tech, self.run.destination.tech)
        if self.house.tech_on_purchase:
            modifiers.append(tech)
        roll = self._roll("trade.purchase", path, prices.PRICE_DICE, "Its price", modifiers)
        lot.goods, lot.price = asdict(good), read_price(self.turn, "purchase", good, roll)
        lot.throw = kept(roll)
        lot.before_tech = roll.total - tech.value if self.house.tech_on_purchase else None

    def _roll(self, name: str, path: str, dice: str, label: str, modifiers: Sequence[Modifier] = ()) -> Roll:
        path = f"search{self.market.number}.{self.prefix}{path}"
        key = f"{name}:{path}:{dice}"
        if (faces := self.market.faces.get(key)) is None:
            roll = self.turn.roll(name, self.market.ship, dice, label, modifiers, path=path)
            self.market.faces[key] = roll.faces
            return roll
        counting = [modifier for modifier in modifiers if modifier.value]
        total = parse_dice(dice).total(faces) + sum(modifier.value for modifier in counting)
        return Roll(key, name, label, dice, faces, counting, total, entered=False)
