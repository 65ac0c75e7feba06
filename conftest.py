"""Keeps every test, notebook and doctest away from the user's own data folder."""

import os
import tempfile

from hypothesis import settings

_scratch = tempfile.TemporaryDirectory(prefix="blufflab-tests-", ignore_cleanup_errors=True)
os.environ["BLUFFLAB_DATA"] = _scratch.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_unconfigure():
    _scratch.cleanup()
