"""For `Order.fit`, by which a form asks only what applies, in its own game's words."""

from typing import Any

Fields = dict[str, Any]


def restyle(fields: Fields, *names: str, **style: Any) -> None:
    for name in fields.keys() & set(names):
        # Several fields may share one style, so it is replaced and not changed.
        fields[name].style = {**fields[name].style, **style}


def hide(fields: Fields, *names: str) -> None:
    restyle(fields, *names, hidden=True)
