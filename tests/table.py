"""The tests' way to play: everything goes through the REST API, as a referee's tools would."""

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from rest_framework.test import APIClient

from campaigns.access import tokens
from campaigns.core import journal
from campaigns.core.game import Game
from campaigns.core.models import Campaign

PASSWORD = "a long way from home"

# Ours, not the Imperium's: a main of four worlds, a red zone beside it, and one world out of jump-1 range.
SECTOR = """Hex\tName\tUWP\tZone\tPBG
0505\tHaven\tA788899-C\t\t703
0506\tBrindle\tB564777-A\t\t501
0507\tCinder\tC200567-9\tA\t310
0508\tDray\tB6759A7-D\t\t802
0605\tEmbargo\tX543400-3\tR\t100
0907\tFarside\tE665322-5\t\t211
"""


def upload(text, name="Reach.tab"):
    return SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text)


class Referee:
    def __init__(self, name, **token):
        self.user = User.objects.filter(username=name).first() or User.objects.create_user(
            name, password=PASSWORD
        )
        self.token = tokens.issue(self.user, **token)
        self.api = APIClient(headers={"Authorization": f"Bearer {self.token}"})

    def campaign(self, preset="classic", **fields):
        response = self.api.post(
            "/api/v1/campaigns/", {"name": "Trial", "preset": preset, **fields}, format="json"
        )
        assert response.status_code == 201, response.content
        # The same dice on every run.
        Campaign.objects.filter(pk=response.json()["id"]).update(seed="tests")
        return Table(self, response.json()["id"])


class Table:
    """One campaign. Paths lie under campaigns/{id}/, and a call fails the test unless it succeeds."""

    def __init__(self, referee, pk):
        self.referee, self.id = referee, pk
        self.here = f"/c/{pk}/"

    def call(self, method, path, /, headers=None, **data):
        """The raw response."""
        has_files = any(hasattr(value, "read") for value in data.values())
        encoding = {} if method == "get" else {"format": "multipart" if has_files else "json"}
        send = getattr(self.referee.api, method)
        return send(f"/api/v1/campaigns/{self.id}/{path}", data, headers=headers, **encoding)

    def _answer(self, method, path, /, **data):
        response = self.call(method, path, **data)
        assert response.status_code < 300, (
            f"{method} {path}: {response.status_code} {response.content.decode()}"
        )
        return response.json() if response.content else None

    def get(self, path="", /, **query):
        return self._answer("get", path, **query)

    def list(self, path, /, **query):
        return self.get(path, **{"limit": 500, **query})["results"]

    def post(self, path, /, **data):
        return self._answer("post", path, **data)

    def patch(self, path, /, **data):
        return self._answer("patch", path, **data)

    def delete(self, path):
        return self._answer("delete", path)

    def refused(self, path, /, status=409, method="post", **data):
        """The sentence with which a request is refused."""
        response = self.call(method, path, **data)
        assert response.status_code == status, f"{response.status_code} {response.content.decode()}"
        return response.json()["detail"]

    def act(self, path, /, faces=None, **data):
        """A verb, with the table's own dice.

        `faces` maps a roll's name to the faces of every such roll, or to a list of faces for each in turn.
        """
        dice = {}
        while faces:
            rolls = [
                roll
                for event in self.post(path, preview=True, dice=dice, **data)["events"]
                for roll in event["rolls"]
            ]
            wanted = {}
            for name, given in faces.items():
                keys = [roll["key"] for roll in rolls if roll["name"] == name]
                wanted |= (
                    zip(keys, given, strict=False)
                    if isinstance(given[0], list)
                    else dict.fromkeys(keys, given)
                )
            # Faces can change which rolls follow, so look again until the keys settle.
            if wanted == dice:
                unrolled = faces.keys() - {roll["name"] for roll in rolls}
                assert not unrolled, f"nothing rolled {unrolled}"
                break
            dice = wanted
        return self.post(path, dice=dice, **data)

    def advance(self, days=None, /, **data):
        return self.act("advance/", **({"days": days} if days else {}), **data)

    def undo(self):
        return self.post("undo/")

    def house_rules(self, **by_app):
        return self.patch("", house_rules=by_app)

    def ship(self, **fields):
        """A Free Trader with no mortgage, crew or cash, unless told otherwise."""
        return self.post("ships/", **{"name": "Wren", "design": "free_trader", **fields})

    def free_trader(self, mortgaged=True, **fields):
        ship = self.ship(**fields)
        if mortgaged:
            self.post("mortgages/", ship=ship["id"])
        return ship

    def character(self, name="Ada", **fields):
        return self.post("characters/", name=name, **fields)

    def hand(self, ship, role, name=None, kind="pc", skills="", **terms):
        """A new character, signed on; their post's id is under "post"."""
        character = self.character(name or role.title(), kind=kind, skills=skills)
        post = self.post("crew/", ship=ship["id"], character=character["id"], role=role, **terms)
        return {**character, "post": post["id"]}

    def sector(self, text=SECTOR, **fields):
        """Import a sector; the ids of all the campaign's worlds, by name."""
        self.post("sectors/", file=upload(text), **fields)
        return {world["name"]: world["id"] for world in self.list("worlds/")}

    def cash(self, subject):
        return self.get(f"accounts/{subject['account']}/")["balance"]

    def entries(self, subject, **query):
        """Newest first."""
        return self.list("entries/", account=subject["account"], **query)

    def as_stored(self):
        """The campaign as selectors and hooks take it."""
        return Game(Campaign.objects.get(pk=self.id))

    def page(self, path=""):
        """One of the referee's pages, as HTML."""
        response = self.browser().get(self.here + path)
        assert response.status_code == 200, response.status_code
        return response.content.decode()

    def browser(self):
        client = Client()
        client.force_login(self.referee.user)
        return client

    def link(self, **subject):
        """The path of a new player link."""
        url = self.post("links/", **{kind: row["id"] for kind, row in subject.items()})["url"]
        return url[url.index("/p/") :]

    def players_see(self, link):
        """All that a link gives away."""
        responses = [Client().get(link + below) for below in ("", "ledger.json", "ledger.csv")]
        assert [response.status_code for response in responses] == [200] * 3
        return "\n".join(response.getvalue().decode() for response in responses)


def rolls(outcome, name=None):
    return [roll for event in outcome["events"] for roll in event["rolls"] if name in (None, roll["name"])]


def game_tables():
    """Every row of every game table."""
    with connection.cursor() as cursor:
        tables = [model._meta.db_table for model in (*journal.game_models(), *journal.record_models())]
        cursor.execute(
            " UNION ALL ".join(f"SELECT '{table}', row::text FROM {table} AS row" for table in tables)
        )
        return sorted(cursor.fetchall())
