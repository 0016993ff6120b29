"""A character's standing with its reasons and odds, as plain values."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.core.game import Game
from campaigns.core.words import counted, listed, signed
from campaigns.doors import charts
from campaigns.fleet.models import Character, Share
from campaigns.fleet.rules import as_percent
from campaigns.fleet.selectors import living_payer
from society import rules
from society.models import Asset, Item
from society.rules import Circumstances, Modifiers
from society.selectors.lists import soc_changes
from society.selectors.quarter import Living, Quarter, appraisal_skill, standing_of, takes_part

CHARTED_CHANGES = 200


@dataclass(frozen=True)
class Chance:
    soc: int
    change: int
    chance: Fraction

    @property
    def percent(self) -> str:
        """Never 0% or 100% for what is merely near them."""
        shown = f"{float(self.chance):.1%}".replace(".0%", "%")
        return shown if self.chance == 1 else {"0%": "under 0.1%", "100%": "over 99.9%"}.get(shown, shown)


@dataclass(frozen=True)
class Outlook:
    """How the quarter would close, lived at one SOC."""

    lived_soc: int
    cost: int
    modifiers: dict[str, int]
    total: int
    odds: list[Chance]


@dataclass(frozen=True)
class Report(Outlook):
    soc: int
    takes_part: bool
    family_soc: int
    upkeep_soc: int | None
    closes: int
    wealth: int
    reasons: dict[str, str]
    # Mostly in prison this quarter, so that how they live makes no difference to the roll.
    imprisoned: bool
    # None at the top of the table.
    step_up: Outlook | None
    # Only if today's cash would not pay for the SOC chosen.
    within_means: Outlook | None
    # None in a player's report, which holds no id.
    valet: int | None


def report(game: Game, character: Character, *, as_players_know: bool = False) -> Report:
    """The six modifiers as they stand, and the odds at the quarter's close if its upkeep is paid."""
    quarter, standing = Quarter(game), standing_of(game, character)
    living = quarter.living(character)

    def outlook(lived: Living) -> Outlook:
        now = quarter.circumstances(character, lived, as_players_know=as_players_know)
        modifiers = rules.modifiers(now, quarter.house)
        odds = rules.odds(now.soc, sum(modifiers), quarter.house)
        chances = [Chance(soc, soc - now.soc, chance) for soc, chance in odds.items()]
        return Outlook(
            lived.soc, quarter.cost(lived.soc, lived.days), modifiers._asdict(), sum(modifiers), chances
        )

    payer = living_payer(game, character)
    # The ship's cash is not for a character's player to see.
    cash_is_known = payer is character or not as_players_know
    afforded = quarter.within_means(living, game.cash(payer)) if cash_is_known else living
    now = quarter.circumstances(character, living, as_players_know=as_players_know)
    can_step_up = living.soc < quarter.house.highest_soc
    return Report(
        **vars(outlook(living)),
        soc=character.soc,
        takes_part=takes_part(game, character),
        family_soc=now.family_soc,
        upkeep_soc=standing.upkeep_soc,
        closes=quarter.period.last,
        wealth=quarter.wealth(character),
        reasons=_reasons(quarter, character, living, now),
        imprisoned=now.lived_soc is None,
        step_up=outlook(living._replace(soc=living.soc + 1)) if can_step_up else None,
        within_means=None if afforded == living else outlook(afforded),
        valet=standing.valet.pk if standing.valet and not as_players_know else None,
    )


def _reasons(quarter: Quarter, character: Character, living: Living, now: Circumstances) -> dict[str, str]:
    met = [company.met_by(character) for company in quarter.company(character) if company.public]
    # The highest and the lowest decide, so those two lead a list that may be cut short.
    met.sort(key=lambda one: (one[1] not in (max(now.company), min(now.company)), -one[1]))
    publicity = sorted(quarter.publicity(character), key=lambda had: -abs(had.level))
    punishments = [
        f"{conviction}, counting at {counted(quarter.closes_left(conviction), 'more close')}"
        for conviction in quarter.punishments(character)
    ]
    reasons = (
        f"born to a family of SOC {now.family_soc}",
        _upkeep_reason(quarter, character, living, now),
        _wealth_reason(quarter, character, now),
        f"seen with {listed(f'{name} (SOC {soc})' for name, soc in met)}" if met else "seen with nobody",
        listed(publicity) or "not in the news",
        listed(punishments) or "no conviction in force",
    )
    return {
        name: f"{text[0].upper()}{text[1:]}." for name, text in zip(Modifiers._fields, reasons, strict=True)
    }


def _upkeep_reason(quarter: Quarter, character: Character, living: Living, now: Circumstances) -> str:
    if now.lived_soc is None:
        return f"in prison for {living.days_in_prison} of the quarter's {quarter.days} days"
    reason = f"living at SOC {living.soc} for {quarter.game.money(quarter.cost(living.soc, living.days))}"
    if living.days < quarter.days:
        reason += f" ({living.days} of {quarter.days} days)"
    if now.lived_soc < living.soc:
        # All of them, since naming the poorest would compare their true classes.
        reason += f", but passing for SOC {now.lived_soc} in {listed(quarter.worn(character))}"
    return reason


def _wealth_reason(quarter: Quarter, character: Character, now: Circumstances) -> str:
    game, wealth = quarter.game, quarter.wealth(character)
    if not wealth:
        return "no visible wealth"
    parts = [share_in_words(share) for share in quarter.shares(character)]
    parts += [asset.name for asset in game.rows(Asset, character=character) if asset.visible]
    if quarter.house.cash_counts and game.cash(character) > 0:
        parts.append("cash")
    return f"worth {game.money(wealth)} in {listed(parts)}, which reaches SOC {now.wealth_soc}"


def share_in_words(share: Share) -> str:
    return f"{as_percent(share.percent)} of {share.ship}"


def appraisal(game: Game, item: Item) -> str:
    """All that its owner can tell of an item's class."""
    skill = appraisal_skill(game, item.character)
    if skill is None:
        return "Not judged"
    if not rules.can_judge(item.art_class, skill):
        return f"Above class {skill}"
    return class_in_words(item.art_class)


def class_in_words(art_class: int) -> str:
    return f"Class {signed(art_class)}, of poor quality" if art_class < 0 else f"Class {art_class}"


def soc_chart(game: Game, character: Character) -> charts.Chart | None:
    """None until there is a span of time to draw."""
    changes = soc_changes(game, character, limit=CHARTED_CHANGES).rows[::-1]
    first = changes[0].day if len(changes) == CHARTED_CHANGES else character.first_day or 0
    last = game.day if character.retired_day is None else character.retired_day
    if first >= last:
        return None
    start = changes[0].before if changes else character.soc
    points = [(first, start), *((change.day, change.after) for change in changes), (last, character.soc)]
    title = f"SOC over time, from {start} on {game.date(first)} to {character.soc} on {game.date(last)}"
    return charts.chart(title, [charts.Line("SOC", points, stepped=True)], x_label=game.date)
