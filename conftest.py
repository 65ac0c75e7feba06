"""Keeps every test away from the user's own data folder, and offers the quick tier."""

import os
import tempfile

from hypothesis import settings

_scratch = tempfile.TemporaryDirectory(prefix="blufflab-tests-", ignore_cleanup_errors=True)
os.environ["BLUFFLAB_DATA"] = _scratch.name
os.environ["BLUFFLAB_LAZY"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    text = "leave out browsers, notebooks and tests marked slow"
    parser.addoption("--quick", action="store_true", help=text)


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    in_a_browser = "browser" in getattr(item, "fixturenames", ())
    return in_a_browser or item.path.suffix == ".ipynb" or item.get_closest_marker("slow")


def pytest_unconfigure():
    _scratch.cleanup()
