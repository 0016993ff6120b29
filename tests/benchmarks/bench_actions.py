"""Every action on the large campaign: its form, the action through the page and through the API, and its undoing."""

import re
import secrets
from functools import partial
from urllib.parse import urlencode

from tests import scenes
from tests.benchmarks.bench import Row, family, medians, seconds

TIMES = 5
# These move the clock or read a file, and have targets of their own.
LONG = re.compile(r"\.(advance|finish_week|make_trip|import_\w+)$")


def typed(value, name=""):
    """An action's inputs, as the fields of its form."""
    if isinstance(value, dict):
        for inner, part in value.items():
            yield from typed(part, f"{name}.{inner}".lstrip("."))
        if name:
            yield name, "true"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield from typed(dict(enumerate(value)), name)
    else:
        yield name, "" if value is None else str(value).lower() if isinstance(value, bool) else value


def doors(bench, scene):
    def by_page():
        # A button's address fixes the rows that it is about, and the fields that are not drawn.
        fixed = urlencode(
            {name: value for name, value in scene.inputs.items() if isinstance(value, int | str)}
        )
        bench.submit(
            f"{scene.form}?{fixed}", _form="page", _key=secrets.token_hex(8), **dict(typed(scene.rewound()))
        )

    return {"by its form": by_page, **({"by the API": scene.by_api} if scene.endpoint else {})}


def rows(bench):
    game = bench.large.game
    forms, actions, undoings, long = [], [], [], []
    for name in scenes.names():
        with scenes.scene(game, name) as scene:
            opening = partial(bench.read, scene.form, {"HX-Request": "true"})
            forms.append(bench.against_healthz(f"the form of `{name}`", opening, 25, TIMES))
            for door, work in doors(bench, scene).items():
                runs = [(seconds(work), seconds(game.undo), bench.healthz()) for _ in range(TIMES + 1)]
                done, undone, unit = medians(runs[1:])
                if LONG.search(name):
                    long.append(Row(f"`{name}` {door}", done, "`/healthz`", unit, None, minor=True))
                else:
                    actions.append(Row(f"`{name}` {door}", done, "`/healthz`", unit, 40))
            if not LONG.search(name):
                undoings.append(Row(f"undoing `{name}`", undone, "`/healthz`", unit, 40))
    yield from family("Actions' forms", forms)
    yield from family("Single actions", actions)
    yield from family("Undoing them", undoings)
    yield from long
