"""What the samples that haul do about their jobs."""

from collections.abc import Iterable

from hauling.selectors import carriage
from hauling.services import carrying, rulings
from samples.play import Crew, Result


def take(crew: Crew, jobs: Iterable[Result]) -> int:
    """Accept and load as many as the hold and the cash allow, the best paid first; how many that was."""
    best_first = sorted(jobs, key=lambda job: -job["pay"])
    taken = sum(crew.play.attempt(carrying.accept, job["id"]) is not None for job in best_first)
    if taken:
        crew.play.wait(1)
        finish_dock_work(crew)
    return taken


def finish_dock_work(crew: Crew) -> None:
    """Wait out any loading or unloading. The referee is kind, and releases whatever is held."""
    while True:
        game, ship = crew.look()
        stages = {haul.job_id: carriage.stage(game, haul) for haul in carriage.hauls(game, ship)}
        if set(stages.values()) <= {"aboard"}:
            return
        for job in (job for job, stage in stages.items() if stage == "held"):
            crew.play.do(rulings.release, job)
        crew.play.wait(1)
