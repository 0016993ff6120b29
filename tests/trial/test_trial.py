import subprocess
import sys

from tests.server import ROOT


def test_a_sixth_subsystem_is_one_folder_and_one_line():
    # In a process of its own, since the apps and their hooks are gathered once.
    arguments = ["-n0", "-q", "-p", "no:cacheprovider", "--ds=tests.trial.settings", "tests/trial/checks.py"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments], cwd=ROOT, capture_output=True, text=True, timeout=220
    )
    assert run.returncode == 0, run.stdout + run.stderr
