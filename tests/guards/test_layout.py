"""What a new subsystem or action could leave out with nothing else noticing."""

import tomllib

from django.conf import settings
from django.db import models

from campaigns.core import actions, registry
from tests.routes import METHODS, routes
from tests.server import ROOT

# The forms for what `entries/` and `settings/` do through the API.
PAGES_ONLY = {"ledger.quick_entry", "core.edit_rules"}


def test_every_subsystem_is_in_the_wheel_and_under_the_import_rules():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    layers = tools["importlinter"]["contracts"][0]["layers"]
    packages = tools["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert " | ".join(settings.SUBSYSTEMS) in layers
    assert {name.split(".")[0] for name in settings.SUBSYSTEMS} <= set(packages)
    assert packages == tools["importlinter"]["root_packages"]


def test_whatever_a_page_can_do_the_api_can():
    handlers = [getattr(view, method, None) for _, view in routes() for method in METHODS]
    served = {handler.service.name for handler in handlers if hasattr(handler, "service")}
    assert actions.SERVICES.keys() - served == PAGES_ONLY


def test_every_json_column_of_a_subsystem_has_a_shape_for_archives():
    columns = [
        (model, field.name)
        for app in registry.subsystems()
        for model in app.get_models()
        for field in model._meta.fields
        if isinstance(field, models.JSONField)
    ]
    assert len(columns) > 5
    assert [(model, name) for model, name in columns if name not in getattr(model, "SHAPES", {})] == []
