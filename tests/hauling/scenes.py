"""The source's worked case, as a table to play on."""

from campaigns.core import audit
from tests.table import rolls

CASH = 30_000
FILTERS = [{"name": "Filtration systems", "value": 5000}]
# One job of 40 tons at Cr9, against 7% of the cargo's value.
WORKED_FACES = {
    "hauling.jobs": [2],
    "hauling.size": [2, 3],
    "hauling.tons": [4],
    "hauling.rate": [5, 5],
    "hauling.collateral": [3, 4],
}
NO_TROUBLE = {"hauling.trouble": [2]}


def trouble(face, **more):
    return {"hauling.trouble": [1], "hauling.complication": [face], **more}


class Run:
    """A freighter at Khoraj, a standard port with Friction 2, and one lane to Ensello."""

    def __init__(self, game, hours=12, **ship):
        self.game = game
        self.khoraj = self.world("Khoraj", cargo_list=FILTERS)
        self.ensello = self.world("Ensello")
        game.post("lanes/", a=self.khoraj, b=self.ensello, hours=hours)
        fields = {"design": "light_freighter", "opening_cash": CASH, "world": self.khoraj, **ship}
        self.ship = game.ship(**fields)
        self.path = f"ships/{self.ship['id']}/"

    def world(self, name, **shipping):
        pk = self.game.post("worlds/", name=name)["id"]
        self.game.patch(f"worlds/{pk}/shipping/", **{"starport_class": "standard", "friction": 2, **shipping})
        return pk

    def search(self, **faces):
        faces = {**WORKED_FACES, **{f"hauling.{name}": given for name, given in faces.items()}}
        return self.game.act(self.path + "board/", faces=faces)

    def offer(self, **terms):
        """The worked case's job, written by hand."""
        job = {"goods": "Filtration systems", "tons": 40, "collateral": 14_000, "destination": self.ensello}
        return self.game.post("jobs/", **{"ship": self.ship["id"], "rate": 9, **job, **terms})

    def take(self, faces=NO_TROUBLE, **terms):
        job = self.offer(**terms)
        # These rolls' keys differ only by name, so one preview finds them all.
        (first,) = rolls(self.rule(job, "accept", preview=True), "hauling.trouble")
        self.game.post(
            f"jobs/{job['id']}/accept/",
            dice={first["key"].replace(first["name"], name): faces[name] for name in faces},
        )
        return job

    def rule(self, job, verb, **data):
        return self.game.act(f"jobs/{job['id']}/{verb}/", **data)

    def now(self, job):
        return self.game.get(f"jobs/{job['id']}/")

    def depart(self, to=None, **data):
        return self.game.post(self.path + "depart/", to=to or self.ensello, **data)

    def set_off(self, faces=NO_TROUBLE, **terms):
        """Take the job on day 0, and leave on day 1."""
        job = self.take(faces, **terms)
        self.game.advance(1)
        self.depart()
        return job

    def place(self, world):
        return self.game.post(self.path + "place/", to=world)

    @property
    def gain(self):
        return self.game.cash(self.ship) - CASH

    def faults(self):
        return audit.faults_in(self.game.as_stored())


def kinds(outcome):
    return [event["kind"] for event in outcome["events"]]


def event(outcome, kind):
    (found,) = [event for event in outcome["events"] if event["kind"] == kind]
    return found
