"""Every route, from the URL configuration."""

import re

from django.urls import get_resolver

PAGES, API = "/c/<int:campaign>/", "/api/v1/campaigns/<int:campaign>/"
METHODS = ("get", "post", "put", "patch", "delete")


def routes(patterns=None, prefix="/"):
    """Each with its view's class, or None for a function."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, getattr(pattern.callback, "view_class", None)


def name_of(route):
    """“API ships/…/hold/” or “ships/…/hold/” for those of a campaign."""
    return re.sub(r"<[^>]*>", "…", route.replace(PAGES, "").replace(API, "API ")) or "dashboard"
