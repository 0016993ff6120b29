"""The market in loads, as it stands for one ship."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.core.game import Game
from campaigns.fleet.models import Cargo, Character, Ship
from campaigns.fleet.rules import skill_level
from campaigns.fleet.selectors import aboard
from campaigns.worlds.models import World
from ports import rules
from ports.models import Bargain, RolledPrice, Visit
from ports.rules import PortRules
from ports.selectors.business import PORTS
from ports.selectors.ratings import in_money, in_port, ratings

USE = "deal in loads"
MARKET_WORDS = {"supply": "in supply", "average": "average", "demand": "in demand"}


@dataclass(frozen=True)
class Price:
    goods: str
    market: str
    faces: list[int]
    times: int
    buy: int
    sell: int
    # Loads in the hold, and those of them that can be sold on this visit.
    held: int
    saleable: int
    # What was paid for all that are held.
    paid: int

    @property
    def market_words(self) -> str:
        return MARKET_WORDS[self.market]


@dataclass(frozen=True)
class Market:
    prices: list[Price]
    may_reroll: bool
    # Those who can still move a price this week.
    bargainers: list[Character]


def visit_of(game: Game, ship: Ship) -> Visit | None:
    """The visit that the ship is on, once its prices are rolled."""
    for visit in game.rows(Visit, ship=ship):
        days_away = (ship.arrived_day or 0) - visit.last_day
        if visit.world == ship.world and days_away <= game.rules(PortRules).return_days:
            return visit
    return None


def week_of(game: Game, first_day: int) -> int:
    return (game.day - first_day) // game.rules(PortRules).week_days


def bargains(game: Game, visit: Visit) -> list[Bargain]:
    """This week's."""
    return [bargain for bargain in visit.bargains if bargain["week"] == week_of(game, visit.first_day)]


def business_rank(game: Game, character: Character) -> int:
    return skill_level(character.skills, [game.rules(PortRules).business_skill]) or 0


def held(game: Game, ship: Ship, goods: str) -> list[Cargo]:
    """The crew's own, bought here or put aboard by the referee: not what they carry for someone else."""
    return [
        cargo
        for cargo in game.rows(Cargo, ship=ship)
        if cargo.name.casefold() == goods.casefold()
        and cargo.loaded_by in (PORTS, "")
        and not (cargo.destination or cargo.every_trip)
    ]


def saleable(game: Game, visit: Visit, goods: str) -> list[Cargo]:
    return [
        cargo
        for cargo in held(game, visit.ship, goods)
        if not (cargo.loaded_by and cargo.origin == visit.world and cargo.loaded_day >= visit.first_day)
    ]


def price_of(game: Game, visit: Visit, rolled: RolledPrice) -> Price:
    goods, price = rolled["goods"], sum(rolled["faces"]) * rolled["times"]
    ranks = {
        bargain["side"]: bargain["rank"] for bargain in bargains(game, visit) if bargain["goods"] == goods
    }
    return Price(
        goods,
        rolled["market"],
        rolled["faces"],
        rolled["times"],
        buy=in_money(game, rules.bargained_down(price, ranks.get("buy", 0), game.rules(PortRules))),
        sell=in_money(game, price + ranks.get("sell", 0)),
        held=sum(cargo.tons for cargo in held(game, visit.ship, goods)),
        saleable=sum(cargo.tons for cargo in saleable(game, visit, goods)),
        paid=sum(cargo.cost for cargo in held(game, visit.ship, goods)),
    )


def markets_at(game: Game, world: World) -> dict[str, list[str]]:
    """The goods that are in supply there, and those in demand."""
    house, known = game.rules(PortRules), ratings(game, world)
    found = defaultdict(list)
    for goods in house.goods if house.loads and known.has_port else ():
        if (rating := getattr(known, goods.rating)) and (
            market := rules.market_for(goods, rating, house)
        ) != "average":
            found[MARKET_WORDS[market]].append(goods.name)
    return dict(sorted(found.items(), reverse=True))


def trades(game: Game, ship: Ship) -> bool:
    return game.rules(PortRules).loads and ship.itemised and in_port(game, ship)


def market(game: Game, ship: Ship) -> Market | None:
    """None until the prices are rolled."""
    visit = visit_of(game, ship) if trades(game, ship) else None
    if visit is None:
        return None
    spent = {bargain["character"] for bargain in bargains(game, visit)}
    return Market(
        [price_of(game, visit, rolled) for rolled in visit.prices],
        may_reroll=week_of(game, visit.first_day) > visit.rolled_week,
        bargainers=[
            hand for hand in aboard(game, ship) if business_rank(game, hand) and hand.number not in spent
        ],
    )
