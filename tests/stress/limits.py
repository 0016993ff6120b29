"""Each stated limit, passed on a real server that is short of memory: `uv run python -m tests.stress.limits`.

It needs Linux's `prlimit`, and prints how long each refusal took.
"""

import io
import zipfile
from time import perf_counter

from config.embedded import Cluster
from tests.server import Installation, joined, scratch_home

MEMORY = 1024 * 2**20
SECONDS = 120
MB = 2**20


def zip_of_zeros(size):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("manifest.json", "w", force_zip64=True) as member,
    ):
        for _ in range(size // MB):
            member.write(bytes(MB))
    return packed.getvalue()


def cases(bench):
    """The words that a refusal must hold, and the request."""
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

    from tests.table import upload

    game = bench.campaign("merchant", subsystems=["trade"])
    account = game.ship()["account"]

    def archive(data):
        headers = {"Authorization": f"Bearer {bench.referee.token}", "Content-Type": MULTIPART_CONTENT}
        body = encode_multipart(BOUNDARY, {"file": upload(data, "campaign.zip")})
        return lambda: bench.fetch("/api/v1/campaigns/import/", "POST", body, headers)

    def post(path, **data):
        return lambda: game.call("post", path, **data)

    deep = 1
    for _ in range(20):
        deep = [deep]
    tables = game.get("house-rules/")["trade"]
    goods = [
        {**row, **{name: "101d6" for name, cell in row.items() if cell == "1D+10"}} for row in tables["goods"]
    ]

    yield "5 MB", post("sectors/", file=upload(b"x" * (5 * MB + 1)))
    yield "100 MB", archive(bytes(100 * MB + 1))
    yield "unpacked", archive(zip_of_zeros(1100 * MB))
    yield "1 MB", post("advance/", salt="x" * MB)
    yield "20 levels", post("advance/", days=deep)
    yield "100 years", post("advance/", days=36_501)
    yield "1,000,000,000,000,000", post("entries/", to_account=account, amount=10**15 + 1, memo="Hoard")
    yield "100 dice", post("settings/", house_rules={"trade": {"goods": goods}})
    yield "500", lambda: game.call("get", "events/", limit=501)
    for _ in range(200):
        game.post("recurring/", to_account=account, amount=1, memo="Alms", every="week")
    yield "1,000,000 events", post("advance/", days=36_500)


def main():
    with scratch_home() as installed, Cluster(installed.home).running():
        # The database is already running, so the cap falls on the web server alone.
        capped = Installation(installed.home, ["prlimit", f"--data={MEMORY}", *installed.command])
        with capped.serving() as server, joined(installed):
            from tests.benchmarks.bench import Bench

            bench = Bench(capped, server.url, seed=0)
            bench.server.timeout = SECONDS
            for words, request in cases(bench):
                start = perf_counter()
                response = request()
                detail = response.json()["detail"]
                print(f"{perf_counter() - start:6.2f} s  {response.status_code}  {detail[:90]}", flush=True)
                assert response.status_code in (400, 409, 413)
                assert words in detail


main()
