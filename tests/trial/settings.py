from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

# The one line.
INSTALLED_APPS = [*INSTALLED_APPS, "tests.trial.prospecting"]
