"""Timing the real server over HTTP."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from types import SimpleNamespace
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection, transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.core import journal
from campaigns.core.models import Action
from tests import history
from tests.table import Referee, Table

CSRF = "a" * 32


@dataclass
class Row:
    what: str
    measured: float
    against: str
    unit: float
    # None for a figure that is only watched.
    at_most: float | None
    scale: tuple[float, str] = (1000, "ms")
    # One of many alike, which is printed only if it misses its target or all are asked for.
    minor: bool = False

    @property
    def ratio(self):
        return self.measured / self.unit

    @property
    def met(self):
        return self.at_most is None or self.ratio <= self.at_most

    def __str__(self):
        times, symbol = self.scale
        verdict = "" if self.at_most is None else "yes" if self.met else "**no**"
        return (
            f"| {self.what} | {self.measured * times:,.1f} {symbol} "
            f"| {self.against}, {self.unit * times:,.1f} {symbol} "
            f"| {self.ratio:.2f} | {self.at_most or ''} | {verdict} |"
        )


def family(what, rows):
    """Many rows with one target: the median, the worst that meets it, and then each."""
    ranked = sorted(rows, key=lambda row: row.ratio)
    met = [row for row in ranked if row.met]
    yield replace(ranked[len(ranked) // 2], what=f"{what}: the median of {len(ranked)}")
    yield from (
        replace(row, what=f"The worst of the {len(met)} that meet it: {row.what}") for row in met[-1:]
    )
    yield from (replace(row, minor=True) for row in ranked)


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


class LiveTable(Table):
    """The tests' table, played against the server."""

    def __init__(self, bench, pk):
        super().__init__(bench.referee, pk)
        self.bench = bench

    def call(self, method, path, /, headers=None, **data):
        return self.bench.api(method, f"campaigns/{self.id}/{path}", headers, **data)

    def page(self, path=""):
        return self.bench.read(self.here + path).decode()


class Bench:
    def __init__(self, installed, url, seed):
        self.installed, self.url, self.seed = installed, url, seed
        self.server = HTTPConnection(url.removeprefix("http://"))
        self._used = 0
        self.referee = Referee("referee")
        session = (
            Table(self.referee, 0).browser().cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
        )
        self.browser = {"Cookie": f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF}", "X-CSRFToken": CSRF}
        self.bearer = {"Authorization": f"Bearer {self.referee.token}"}

    def campaign(self, preset="classic", **fields):
        made = self.api("post", "campaigns/", name="Benchmark", preset=preset, **fields)
        return LiveTable(self, made.json()["id"])

    def commissioned(self, size):
        return history.History(self.campaign("merchant"), size, self.seed)

    @cached_property
    def small(self):
        return self.commissioned(history.SMALL).play()

    @cached_property
    def large(self):
        played = self.commissioned(history.LARGE).play()
        self.settle()
        return played

    def settle(self):
        """What autovacuum would have done in the years that such a campaign takes."""
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    def fetch(self, path, method="GET", body=None, headers=None):
        # The server drops a connection that has been idle for two minutes.
        if perf_counter() - self._used > 60:
            self.server.close()
        self.server.request(method, path, body, headers or {})
        response = self.server.getresponse()
        content = response.read()
        self._used = perf_counter()
        return SimpleNamespace(status_code=response.status, content=content, json=lambda: json.loads(content))

    def api(self, method, path, headers=None, /, **data):
        address, body, headers = f"/api/v1/{path}", None, {**self.bearer, **(headers or {})}
        if method == "get":
            address += f"?{urlencode(data)}"
        elif any(hasattr(value, "read") for value in data.values()):
            body, headers["Content-Type"] = encode_multipart(BOUNDARY, data), MULTIPART_CONTENT
        else:
            body, headers["Content-Type"] = json.dumps(data).encode(), "application/json"
        return self.fetch(address, method.upper(), body, headers)

    def read(self, address, headers=None):
        """A page or an endpoint, as the referee."""
        who = self.bearer if address.startswith("/api/") else self.browser
        response = self.fetch(address, headers={**who, **(headers or {})})
        assert response.status_code == 200, (address, response.status_code, response.content[:300])
        return response.content

    def submit(self, address, /, **fields):
        """A form, as a page sends it."""
        headers = {**self.browser, "HX-Request": "true", "Content-Type": MULTIPART_CONTENT}
        response = self.fetch(address, "POST", encode_multipart(BOUNDARY, fields), headers)
        assert response.status_code < 400, (
            address,
            response.status_code,
            re.findall(b'role="alert">([^<]*)', response.content),
        )
        return response

    def healthz(self):
        """The unit, as it is at this moment."""
        return median(seconds(lambda: self.fetch("/healthz")) for _ in range(9))

    def compare(self, work, unit, times=31):
        """The median time of each, taken in turns so that both meet the same noise."""
        work(), unit()
        pairs = [(seconds(work), seconds(unit)) for _ in range(times)]
        return medians(pairs)

    def against_healthz(self, what, work, at_most, times=31, after=lambda: None):
        """`after` is not timed: it puts things back, or moves them on."""
        pairs = []
        for _ in range(times + 1):
            pairs.append((seconds(work), self.healthz()))
            after()
        measured, unit = medians(pairs[1:])
        return Row(what, measured, "`/healthz`", unit, at_most)

    def advance_and_undo(self, game, work):
        """The seconds of an action, of its undoing, and of a plain `bulk_create` of the history that it writes."""
        done = seconds(work)
        action = Action.objects.filter(campaign=game.id).latest("number")
        written = [list(model.objects.filter(action=action)) for model in journal.record_models()]
        undone = seconds(game.undo)
        return done, undone, self.bulk_create_seconds(*written), sum(map(len, written))

    def against_bulk_create(self, what, game, work, times=3):
        done, _, created, count = medians(self.advance_and_undo(game, work) for _ in range(times))
        return Row(what, done, f"`bulk_create` of {count:,} rows", created, 1)

    def bulk_create_seconds(self, *tables):
        """Inserts copies of these lists of rows, with their foreign keys checked, and rolls back."""

        def insert():
            for rows in filter(None, tables):
                type(rows[0]).objects.bulk_create(rows)
            connection.check_constraints()

        for rows in tables:
            for row in rows:
                row.pk, row._state.adding = None, True
        with transaction.atomic():
            with journal.bypass():
                taken = seconds(insert)
            transaction.set_rollback(True)
        return taken


def medians(runs):
    return [median(column) for column in zip(*runs, strict=True)]
