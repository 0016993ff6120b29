"""Addresses that are handed to other people."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def works_only_here(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.") or host.endswith(".localhost")


def outside_url(request: HttpRequest, path: str) -> str:
    """A referee browsing on the server's own machine still needs an address that others can reach."""
    own = request.build_absolute_uri(path)
    base = settings.PUBLIC_URL or (settings.SHARED_URL if works_only_here(own) else "")
    return str(base + path) if base else own
