from campaigns.core.actions import SERVICES
from tests.routes import routes


def test_every_form_opens_whatever_its_address_gives_for_its_fields(referee):
    # Loading the URLs loads every service.
    assert list(routes())
    game = referee.campaign("merchant")
    browser, context = game.browser(), {"game": game.as_stored()}
    forms = {name: service for name, service in SERVICES.items() if not service.on}
    assert len(forms) > 20
    for name, service in forms.items():
        odd = dict.fromkeys(service.takes(context=context).fields, "x")
        assert browser.get(f"{game.here}do/{name}/", odd).status_code == 200, name
