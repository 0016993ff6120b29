"""Every kind of page, found from the URL configuration, with a year of play on it."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from campaigns.access import invitations, referees, setup
from campaigns.core.models import Campaign
from samples import services as samples
from tests.browser.looking import check_look
from tests.routes import routes
from tests.table import Referee, Table

# The API's page is Swagger's, and not ours to restyle.
KINDS = {route for route, _ in routes() if not route.startswith("/api/")}


def kind_of(address):
    return "/" + resolve(urlsplit(address).path).route


def is_whole_page(response):
    return response["Content-Type"].startswith("text/html") and response.content.startswith(b"<!doctype")


def crawl(browser, *starts):
    """By kind, the first address that a referee comes to; and for a dialog, the page that has its button."""
    found, buttons_on, waiting = {kind_of(address): address for address in starts}, {}, list(starts)
    for address in waiting:
        response = browser.get(address, follow=True)
        assert response.status_code == 200, address
        text = response.content.decode() if is_whole_page(response) else ""
        for opens, link in re.findall(r'<(a|button) [^>]*?(?:href|hx-get)="(/[^"#]*)"', text):
            if (kind := kind_of(link := html.unescape(link))) in KINDS - found.keys():
                found[kind] = link
                waiting.append(link)
                if opens == "button":
                    buttons_on[kind] = address
    return found, buttons_on


@pytest.fixture
def look(page):
    """Checks the page as one kind, and keeps its faults until the end, so that one run shows them all."""
    faults = {}

    def check(kind):
        try:
            check_look(page, "-".join(re.findall(r"(?<=/)[\w-]+", kind)) or "home")
        except AssertionError as fault:
            faults[kind] = str(fault)
        check.seen.add(kind)

    check.seen, check.faults = set(), faults
    return check


def test_every_kind_of_page_is_accessible_in_light_and_dark(page, live_server, visit, look):
    page.goto(live_server.url + setup.entrance())
    look(kind_of(page.url))

    referee = Referee("referee")
    game = Table(referee, samples.create(referee.user, preset="merchant").pk)
    ship = game.list("ships/")[0]
    link = game.link(ship=ship)
    for_anyone = [
        "/sign-in/",
        link,
        invitations.invite(referee.user, Campaign.objects.get(pk=game.id)),
        referees.recovery_path(referee.user),
    ]
    for address in for_anyone:
        assert page.goto(live_server.url + address).ok
        look(kind_of(address))

    visit(game)
    browser = game.browser()
    # Only a long inbox, or a second sector, has a link to these.
    unlisted = ("inbox/", f"map/sectors/{game.list('sectors/')[0]['id']}/")
    found, buttons_on = crawl(browser, "/", *(game.here + path for path in unlisted))
    for kind in sorted(KINDS - look.seen):
        unlinked = kind.replace("/c/<int:campaign>/", game.here).replace("/p/<slug:secret>/", link)
        address = found.get(kind) or re.sub(r"<[^>]+>", str(ship["id"]), unlinked)
        response = browser.get(address, follow=True)
        if kind in buttons_on:
            page.goto(live_server.url + buttons_on[kind])
            page.locator(f'button[hx-get="{address}"]').first.dispatch_event("click")
            expect(page.get_by_role("dialog")).to_be_visible()
            look(kind)
        elif response.status_code != 405:
            assert response.status_code == 200, f"Nothing leads to {kind}: give its address to the crawl."
            if is_whole_page(response):
                page.goto(live_server.url + address)
                look(kind)

    assert look.faults == {}
    assert len(look.seen) > 45
