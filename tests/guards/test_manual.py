"""The manual's example runs, and its links lead somewhere."""

import re
import subprocess
import sys

from tests.server import ROOT
from tests.table import Referee


def test_the_api_example_prints_what_its_page_says(transactional_db, live_server):
    page = (ROOT / "docs/api.md").read_text()
    script, printed = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("python", "text"))
    script = script.replace("http://127.0.0.1:8000", live_server.url)
    run = subprocess.run(
        [sys.executable, "-c", script, Referee("referee").token], capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == (printed, "")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, *link.partition("#")[::2])
        for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    ]
    assert len(links) > 15
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {path}#{anchor}"
