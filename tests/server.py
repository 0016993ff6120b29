"""The real `starpurser` command, in a home of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from config.startup import installation

ROOT = Path(__file__).parent.parent


@contextmanager
def scratch_home():
    # With a space, as on macOS; and not under pytest's folder, which the database cannot enter under root.
    home = Path(tempfile.mkdtemp(prefix="starpurser home "))
    try:
        yield Installation(home)
    finally:
        shutil.rmtree(home)


@contextmanager
def joined(installed):
    """Sets Django up in this process, on that installation's database."""
    os.environ.pop("DATABASE_URL", None)
    os.environ["STARPURSER_HOME"] = str(installed.home)
    with installation():
        yield


@contextmanager
def lone_referee():
    """A referee who plays through the test client, on a database of their own."""
    with scratch_home() as installed, joined(installed):
        from django.test.utils import setup_test_environment

        from tests.table import Referee

        setup_test_environment()
        yield Referee("referee")


class Installation:
    def __init__(self, home, command=(sys.executable, "-m", "config"), cwd=ROOT, **variables):
        self.home, self.command, self.cwd = home, list(command), cwd
        ours = ("DATABASE_URL", "STARPURSER_", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = {**inherited, "STARPURSER_HOME": str(home), **variables}

    def run(self, *arguments, stdin=""):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command,
            input=stdin,
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=300,
        )

    @contextmanager
    def serving(self, *arguments):
        """Yields the server's process, with its address as `url`; the rest of what it prints is in `stdout`."""
        command = [*self.command, "--port", "0", "--no-browser", *arguments]
        with subprocess.Popen(
            command, env=self.environment, cwd=self.cwd, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                server.url = re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
                yield server
            finally:
                server.terminate()
