"""The long ledger against Fava, which reads our Beancount export of it."""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.benchmarks.bench import Row


@contextmanager
def fava(beancount):
    """Yields a function that fetches a page of its journal."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = HTTPConnection("127.0.0.1", port)

    def fetch(path):
        server.request("GET", path)
        response = server.getresponse()
        return response, response.read()

    def journal(order):
        response, body = fetch(f"/{books}/api/journal_page?page=1&order={order}")
        assert response.status == 200 and b"Stores" in body, body[:300]

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "ledger.beancount").write_bytes(beancount)
        command = [sys.executable, "-m", "fava.cli", "--host", "127.0.0.1", "--port", str(port), str(file)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                books = None
                while books is None:
                    assert process.poll() is None, "Fava did not start"
                    time.sleep(0.5)
                    server.close()
                    with suppress(ConnectionError):
                        books = fetch("/")[0].headers["Location"].split("/")[1]
                yield journal
            finally:
                process.terminate()


def rows(bench):
    game, ship = bench.large.game, bench.large.trader
    with fava(
        game.call("get", f"accounts/{ship['account']}/export/", **{"as": "beancount"}).content
    ) as journal:
        for what, query, order in (("newest", "", "desc"), ("oldest", "?cursor=p", "asc")):
            ours, theirs = bench.compare(
                lambda query=query: game.page(f"ships/{ship['id']}/{query}"),
                lambda order=order: journal(order),
            )
            yield Row(f"The {what} ledger page of 100,000 entries", ours, "Fava's journal", theirs, 0.25)
