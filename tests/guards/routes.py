from django.urls import get_resolver

METHODS = ("get", "post", "put", "patch", "delete")


def routes(patterns=None, prefix="/"):
    """Each route in the URL configuration, with its view's class if it has one."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, getattr(pattern.callback, "view_class", None)
