"""The present quarter as it stands: the one reckoning that the close and the pages share."""

from typing import NamedTuple

from campaigns.core.calendars import Period
from campaigns.core.game import Game
from campaigns.core.money import percent_of
from campaigns.core.rules import CoreRules
from campaigns.fleet.models import Character, Share, Ship
from campaigns.fleet.rules import skill_level
from society import rules
from society.models import Asset, Company, Conviction, Item, Occasion, Publicity, Standing
from society.rules import SocietyRules

SOCIETY = "society"
# Stands in for the row of a character who has none. It is only ever read.
_USUAL = Standing()


def standing_of(game: Game, character: Character) -> Standing:
    return game.one(Standing, character=character) or _USUAL


def takes_part(game: Game, character: Character) -> bool:
    picked = standing_of(game, character).takes_part
    return character.retired_day is None and (character.is_pc if picked is None else picked)


def appraisal_skill(game: Game, character: Character) -> int | None:
    """The better of the character's own and their valet's; None if neither is trained."""
    valet = standing_of(game, character).valet
    judges = [character, valet] if valet and valet.retired_day is None else [character]
    levels = (skill_level(judge.skills, game.rules(SocietyRules).appraisal_skills) for judge in judges)
    return max((level for level in levels if level is not None), default=None)


class Living(NamedTuple):
    """The SOC that a character chooses to live at, and the days that they pay for."""

    soc: int
    days: int
    days_in_prison: int


class Quarter:
    """Made for one day: it keeps the values of ships and the prices of living."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.period = game.calendar.quarter(game.day)
        self.days = self.period.days
        self.house = game.rules(SocietyRules)
        self.credit = game.rules(CoreRules).credit
        self._days_on = game.days_on(SOCIETY, self.period)
        self._ship_values: dict[int, int] = {}
        self._costs: dict[tuple[int, int], int] = {}

    def living(self, character: Character, last_day: int | None = None) -> Living:
        game, standing = self.game, standing_of(self.game, character)
        first_day = standing.first_day if standing.first_day is not None else character.first_day
        charged = self.period.overlap(first_day, last_day)
        days = self._days_on if charged == self.period else game.days_on(SOCIETY, charged)
        in_prison = 0
        for term in self.prison_terms(character):
            if served := self.period.overlap(*term):
                in_prison += served.days
                days -= game.days_on(SOCIETY, served.overlap(first_day, last_day))
        return Living(standing.upkeep_soc or character.soc, days, in_prison)

    def cost(self, soc: int, days: int) -> int:
        cost = self._costs.get((soc, days))
        if cost is None:
            cost = self._costs[soc, days] = rules.upkeep(soc, days, self.days, self.credit, self.house)
        return cost

    def within_means(self, living: Living, cash: int) -> Living:
        if self.cost(living.soc, living.days) <= cash:
            return living
        return living._replace(soc=rules.afforded(living.soc, cash, lambda soc: self.cost(soc, living.days)))

    def circumstances(
        self, character: Character, living: Living, *, as_players_know: bool = False
    ) -> rules.Circumstances:
        lived_soc = living.soc
        for item in self.worn(character):
            art_class = self.believed_class(item) if as_players_know else item.art_class
            lived_soc = rules.dressed_soc(lived_soc, art_class, self.house)
        return rules.Circumstances(
            character.soc,
            standing_of(self.game, character).family_soc or character.soc,
            None if 2 * living.days_in_prison > self.days else lived_soc,
            rules.wealth_soc(self.wealth(character), self.credit, self.house),
            [company.met_by(character)[1] for company in self.company(character) if company.public],
            [publicity.level for publicity in self.publicity(character)],
            [conviction.modifier for conviction in self.punishments(character)],
        )

    def wealth(self, character: Character) -> int:
        game = self.game
        wealth = max(0, game.cash(character)) if self.house.cash_counts else 0
        for asset in game.rows(Asset, character=character):
            if asset.visible:
                wealth += asset.value
        for share in self.shares(character):
            wealth += self.share_value(share)
        return wealth

    def shares(self, character: Character) -> list[Share]:
        return [
            share for share in self.game.rows(Share, character=character) if share.ship.retired_day is None
        ]

    def share_value(self, share: Share) -> int:
        return percent_of(self._ship_value(share.ship), share.percent)

    def _ship_value(self, ship: Ship) -> int:
        if ship.number not in self._ship_values:
            age = ship.age_on(self.game.day, self.game.calendar)
            self._ship_values[ship.number] = rules.ship_value(ship.price, age, self.house)
        return self._ship_values[ship.number]

    def counts(self, occasion: Occasion) -> bool:
        # An old one can still be here if the subsystem was off when its quarter closed.
        return occasion.lasting or occasion.day >= self.period.first

    def company(self, character: Character) -> list[Company]:
        """Discreet company too."""
        kept = self.game.rows(Company, character=character) + self.game.rows(Company, companion=character)
        return kept and [company for company in kept if self.counts(company)]

    def publicity(self, character: Character) -> list[Publicity]:
        had = self.game.rows(Publicity, character=character)
        return had and [publicity for publicity in had if self.counts(publicity)]

    def is_worn(self, item: Item) -> bool:
        return item.worn_day is not None and item.worn_day >= self.period.first

    def worn(self, character: Character) -> list[Item]:
        owned = self.game.rows(Item, character=character)
        return owned and [item for item in owned if self.is_worn(item)]

    def is_judged(self, item: Item) -> bool:
        return rules.can_judge(item.art_class, appraisal_skill(self.game, item.character))

    def believed_class(self, item: Item) -> int:
        return item.art_class if self.is_judged(item) else item.sold_as

    def rolls_in_secret(self, character: Character) -> bool:
        """The dice would give away the SM, and so a fake.

        They are hidden for any worn item that its owner cannot judge, fake or not: otherwise hiding them
        would give it away too.
        """
        return not all(map(self.is_judged, self.worn(character)))

    def closes_left(self, conviction: Conviction) -> int:
        closes = rules.sentence_closes(
            self.game.calendar, conviction.day, conviction.weeks, self.house.sentence_weeks
        )
        return sum(close >= self.game.day for close in closes)

    def punishments(self, character: Character) -> list[Conviction]:
        record = self.game.rows(Conviction, character=character)
        return record and [conviction for conviction in record if self.closes_left(conviction)]

    def release_day(self, conviction: Conviction) -> int | None:
        """The first day out of prison; None if there is no term to serve."""
        days = conviction.weeks * len(self.game.calendar.weekdays)
        return conviction.day + days if conviction.prison and days else None

    def prison_terms(self, character: Character) -> list[Period]:
        record = self.game.rows(Conviction, character=character)
        if not record:
            return []
        return rules.served_together(
            Period(conviction.day, release - 1)
            for conviction in record
            if (release := self.release_day(conviction)) is not None
        )

    def in_prison_until(self, character: Character) -> int | None:
        """Their first day out, if they are inside today."""
        terms = self.prison_terms(character)
        return terms[-1].last + 1 if terms and terms[-1].last >= self.game.day else None
