"""What hauling adds to the shared pages."""

from collections.abc import Iterator
from typing import Any

from campaigns.core.game import Game
from campaigns.core.hooks import Upcoming
from campaigns.core.models import Subject
from campaigns.core.words import counted
from campaigns.doors.hooks import Fact, Link, Panel
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from hauling.complications import COMPLICATIONS
from hauling.models import Haul, Job
from hauling.rules import CLASSES_WITH_A_BOARD, HaulingRules
from hauling.selectors import carriage, guidance, load_board, shipping
from hauling.selectors.load_board import Offer


def _hauls(game: Game, subject: Subject) -> list[Haul]:
    return carriage.hauls(game, subject) if isinstance(subject, Ship) else []


def _has_board(game: Game, subject: Subject) -> bool:
    return isinstance(subject, Ship) and bool(subject.itemised or _hauls(game, subject))


def tabs(game: Game, subject: Subject) -> list[Link]:
    url = f"{subject.get_absolute_url()}board/"
    return [Link("Load board", url, order=50)] if _has_board(game, subject) else []


def buttons(game: Game, subject: Subject) -> list[Panel]:
    return [Panel("hauling/button.html", order=60)] if _has_board(game, subject) else []


def facts(game: Game, subject: Subject) -> Iterator[Fact]:
    if not (isinstance(subject, Ship) and (hauls := carriage.hauls(game, subject))):
        return
    wait = guidance.wait(game, subject)
    state = f", {wait.stage}" if wait else ", ready to leave" if guidance.ready_for(game, subject) else ""
    yield Fact("Hauling", counted(len(hauls), "job") + state)
    for haul in hauls:
        if haul.held_day is not None:
            yield Fact("Held for the referee", str(haul), warning=True)
        elif haul.due_day < game.day:
            yield Fact("Overdue", str(haul), warning=True)


def upcoming(game: Game, subject: Subject) -> Iterator[Upcoming]:
    """Only what the crew knows: a secret complication changes no date and no amount here."""
    hauls = _hauls(game, subject)
    voided = carriage.with_deposit_voided(game, [haul for haul in hauls if haul.unloaded_day is not None])
    for haul in hauls:
        stage = carriage.stage(game, haul)
        if stage == "loading":
            yield Upcoming(haul.loaded_day, subject, f"Loaded: {haul}")
        if haul.unloaded_day is not None:
            unpaid = haul.strikes == "delivery" and carriage.is_revealed(game, haul)
            pay = 0 if unpaid else carriage.earnings(game, haul, haul.unloaded_day)[0]
            deposit = 0 if haul in voided else haul.job.collateral
            yield Upcoming(haul.unloaded_day, subject, f"Delivery of {haul}", pay + deposit)
        elif stage != "held" and haul.due_day >= game.day:
            yield Upcoming(haul.due_day, subject, f"Deadline: {haul}")


def open_business(game: Game, subject: Subject | None) -> Iterator[str]:
    hauls = game.rows(Haul) if subject is None else _hauls(game, subject)
    for ship in dict.fromkeys(haul.ship for haul in carriage.in_turn(hauls)):
        yield f"{counted(len(carriage.hauls(game, ship)), 'hauling job')} aboard {ship}"


def world_panels(game: Game, world: World) -> list[Panel]:
    context = {
        "world": world,
        "port": shipping.port_of(game, world),
        "jobs_dice": game.rules(HaulingRules).jobs_dice,
        "classes": CLASSES_WITH_A_BOARD,
    }
    return [Panel("hauling/world.html", context)]


def player_panels(game: Game, subject: Subject) -> list[Panel]:
    if not isinstance(subject, Ship):
        return []
    in_hand = hauls_as_known(game, carriage.hauls(game, subject))
    offers = [offer_as_known(game, offer) for offer in load_board.board(game, subject)]
    context = {"in_hand": in_hand, "offers": offers, "port": subject.place_name}
    return [Panel("hauling/player.html", context, order=15)] if in_hand or offers else []


def _terms(game: Game, job: Job) -> dict[str, Any]:
    return {
        "title": carriage.described(game, job),
        "remarks": carriage.remarks(job),
        "pay": job.pay,
        "collateral": job.collateral,
    }


def offer_as_known(game: Game, offer: Offer) -> dict[str, Any]:
    """All that players are told of a job on the board."""
    job, late = offer.job, offer.days_late
    return {
        **_terms(game, job),
        "days": job.days,
        "until": job.last_offered_day,
        "too_big": fleet.in_hold_units(game, offer.tons_over) if offer.tons_over else "",
        "timing": "" if late is None else carriage.timeliness(late),
        "late": (late or 0) > 0,
        "cash_short": offer.cash_short,
    }


def hauls_as_known(game: Game, hauls: list[Haul]) -> list[dict[str, Any]]:
    """All that players are told of the jobs in hand."""
    voided = carriage.with_deposit_voided(game, hauls)
    return [{**_haul_as_known(game, haul), "given_back": haul in voided} for haul in hauls]


def _haul_as_known(game: Game, haul: Haul) -> dict[str, Any]:
    deadline = haul.deadline(game.day)
    return {
        **_terms(game, haul.job),
        "due": deadline,
        "overdue": deadline < game.day,
        "stage": carriage.stage(game, haul),
        "until": haul.loaded_day if haul.unloaded_day is None else haul.unloaded_day,
        "struck": [COMPLICATIONS[kind].title for kind in haul.struck],
        "complication": carriage.complication_of(game, haul) if carriage.is_revealed(game, haul) else "",
    }
