"""What a ship and its people have in hand: repairs, care, leads and specialists."""

from campaigns.core.game import Game
from campaigns.core.money import prorated
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, CrewPost, Ship
from campaigns.worlds.models import World
from ports import rules
from ports.models import Candidate, Damage, Lead, Wound
from ports.rules import PortRules, Quote
from ports.selectors.ratings import in_money, ratings

PORTS = "ports"
LEADS_SHOWN = 20


def awaiting_repair(game: Game, ship: Ship) -> list[Damage]:
    return [damage for damage in game.rows(Damage, ship=ship) if not damage.under_repair]


def repair_quote(game: Game, ship: Ship) -> Quote | None:
    """In the campaign's money; None if there is nothing to mend."""
    if not (damage := awaiting_repair(game, ship)):
        return None
    cost, weeks = rules.quote_repairs(damage, game.rules(PortRules))
    return Quote(in_money(game, cost), weeks)


def severities(game: Game, character: Character) -> list[int]:
    return [wound.severity for wound in game.rows(Wound, character=character)]


def care_bill(game: Game, character: Character, world: World) -> int:
    free = ratings(game, world).free_medical
    return in_money(game, rules.care_cost(severities(game, character), game.rules(PortRules), free=free))


def care_quote(game: Game, character: Character, world: World) -> Quote | None:
    """None if there is no wound, or no Technology to go by."""
    wounds, technology = severities(game, character), ratings(game, world).technology
    if not wounds or technology is None:
        return None
    weeks = rules.care_weeks(wounds, technology, game.rules(PortRules))
    return Quote(care_bill(game, character, world), weeks)


def found_leads(game: Game, ship: Ship) -> list[Lead]:
    """The newest first."""
    return sorted(game.rows(Lead, ship=ship), key=lambda lead: -(lead.found_day or 0))[:LEADS_SHOWN]


def prepared_leads(game: Game, near: World) -> list[Lead]:
    """Those still secret, in the order in which a crew at that world would find them."""
    unfound = [lead for lead in game.rows(Lead) if lead.ship is None]
    return sorted(unfound, key=lambda lead: lead.world != near)


def is_waiting(candidate: Candidate) -> bool:
    """False if the ship left while the subsystem was off."""
    return candidate.ship.world is not None and candidate.arrived_day == candidate.ship.arrived_day


def candidates(game: Game, ship: Ship) -> list[Candidate]:
    return [candidate for candidate in game.rows(Candidate, ship=ship) if is_waiting(candidate)]


def weekly_wage(game: Game, rank: int, multiplier: int = 1) -> int:
    return in_money(game, rules.specialist_wage(rank, multiplier, game.rules(PortRules)))


def specialists(posts: list[CrewPost]) -> list[CrewPost]:
    return [post for post in posts if post.paid_by == PORTS]


def wage_due(game: Game, post: CrewPost) -> int:
    """A post's pay for its days of the present period. Any before the subsystem was last off were paid then."""
    period = fleet.pay_period(game, post)
    served = period.overlap(post.first_day, post.last_day)
    unpaid = served and served.overlap(*game.state.subsystems[PORTS][-1])
    return prorated(fleet.pay(game, post), unpaid.days, period.days) if unpaid else 0
