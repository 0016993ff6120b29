"""The templates' engine. It is Jinja, which draws a page several times as fast as Django's own."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

import jinja2
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import defaultfilters
from django.templatetags.static import static
from jinja2 import nodes
from markupsafe import Markup

from campaigns.core import words
from campaigns.doors import filters, pieces

DJANGO_FILTERS = (
    "capfirst",
    "floatformat",
    "linebreaks",
    "linebreaksbr",
    "pluralize",
    "title",
    "truncatechars",
    "yesno",
)


class MacroLoader(jinja2.FileSystemLoader):
    """“fleet/parts.html#crew” is a template too: that macro, given its arguments from the context."""

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        file, _, name = template.partition("#")
        source, path, is_current = super().get_source(environment, file)
        if name:
            (macro,) = (
                found for found in environment.parse(source).find_all(nodes.Macro) if found.name == name
            )
            arguments = ", ".join(argument.name for argument in macro.args)
            source = f'{{% import "{file}" as macros with context %}}{{{{ macros.{name}({arguments}) }}}}'
        return source, path, is_current


def environment(*, loader: jinja2.FileSystemLoader, **options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.ChainableUndefined, finalize=_plain, cache_size=-1)
    made = jinja2.Environment(loader=MacroLoader(loader.searchpath), **options)
    made.filters.update(
        {name: defaultfilters.register.filters[name] for name in DJANGO_FILTERS}, signed=words.signed
    )
    made.filters.update({function.__name__: function for function in filters.ALL})
    made.globals.update({function.__name__: function for function in pieces.ALL}, static=cache(static))
    return made


def csrf(request: HttpRequest) -> dict[str, str]:
    """Django would mask the token afresh for every form on a page."""
    token = get_token(request)
    return {
        "csrf_token": token,
        "csrf_input": Markup('<input type="hidden" name="csrfmiddlewaretoken" value="{}">').format(token),
    }


def _plain(value: Any) -> Any:
    """A decimal ten would be written 1E+1."""
    return f"{value:f}" if type(value) is Decimal else value
