"""What social standing adds to the shared pages."""

from collections.abc import Iterator
from typing import Any

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.doors.hooks import Fact, Link, Panel
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, Ship
from campaigns.ledger.fields import LONGEST_LIST
from society.models import Item
from society.selectors.quarter import Quarter, takes_part
from society.selectors.report import Report, appraisal, class_in_words, report, soc_chart


def tabs(game: Game, subject: Subject) -> list[Link]:
    return [] if subject.is_ship else [Link("Standing", f"{subject.get_absolute_url()}standing/", order=40)]


def facts(game: Game, subject: Subject) -> Iterator[Fact]:
    if isinstance(subject, Character) and subject.retired_day is None:
        quarter = Quarter(game)
        if takes_part(game, subject):
            yield Fact("Standing", f"SOC {subject.soc}")
        if release := quarter.in_prison_until(subject):
            yield Fact("In prison", f"until {game.date(release)}", warning=True)


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    if isinstance(subject, Ship):
        for post in fleet.crew(game, subject):
            if post.character.ship_pays_living:
                yield from _upkeep(game, post.character, subject, f"Upkeep of {post.character}")
    elif isinstance(subject, Character):
        if fleet.living_payer(game, subject) is subject:
            yield from _upkeep(game, subject, subject, "Upkeep")
        if release := Quarter(game).in_prison_until(subject):
            yield Upcoming(release, subject, "Leaves prison")


def _upkeep(game: Game, character: Character, payer: Subject, words: str) -> Iterator[Upcoming]:
    if takes_part(game, character):
        quarter = Quarter(game)
        soc, days, _ = quarter.living(character)
        if days:
            yield Upcoming(quarter.period.last, payer, f"{words} at SOC {soc}", -quarter.cost(soc, days))


def dashboard_panels(game: Game) -> list[Panel]:
    # A large cast is not loaded just to learn whether any of it takes part.
    large = game.state.subjects_made > LONGEST_LIST
    anyone = large or any(takes_part(game, character) for character in game.rows(Character))
    return [Panel("society/dashboard.html", order=60)] if anyone else []


def player_panels(game: Game, subject: Subject) -> list[Panel]:
    if not (isinstance(subject, Character) and takes_part(game, subject)):
        return []
    quarter = Quarter(game)
    items = [
        {
            "name": item.name,
            "sold_as": class_in_words(item.sold_as),
            "appraisal": appraisal(game, item),
            "worn": quarter.is_worn(item),
        }
        for item in game.rows(Item, character=subject)
    ]
    shown = standing_card(game, subject, report(game, subject, as_players_know=True))
    context = {**shown, "items": items, "unsure": quarter.rolls_in_secret(subject)}
    return [Panel("society/player.html", context, order=40)]


def standing_card(game: Game, character: Character, shown: Report) -> dict[str, Any]:
    """What society/parts.html draws, for the referee and the player alike."""
    return {
        "report": shown,
        "modifiers": [(name, value, shown.reasons[name]) for name, value in shown.modifiers.items()],
        "dearer_by": shown.step_up.cost - shown.cost if shown.step_up else None,
        "chart": soc_chart(game, character),
    }
