"""Which notebooks are light, and which may share a process."""

from pathlib import Path

import pytest

from blufflab import library, policy
from blufflab.runner.needs import Code
from blufflab.server.light.pages import PageCache
from blufflab.server.light.script import ANALYSIS, GUESTS, HOST, lane_for


def test_the_kits_pages_for_students_and_its_dashboards_are_light():
    for saved in PageCache(None).read_all(library.shipped(), ""):
        if policy.is_public(saved.name) or saved.name.startswith("dashboards/"):
            assert saved.why_real is None, saved.name
            assert not saved.is_own


@pytest.mark.parametrize(
    "source",
    [
        "from widgets import *\nn = 2\nladder(n)",
        "import widgets as w\ndef ask(rng):\n    return {}\nw.question(ask)",
        "import random\nrng = random.Random()\nrng.seed(1)\nprint(7 % 2, random.random())",
        "import numpy as np\ncounts = np.zeros(3)\ncounts[0] = 1",
        "import pandas",
        "print('A typo!'",
        "if 1 != 2",
    ],
)
def test_plain_python_is_light_even_with_a_typo(source):
    assert Code([source]).why_a_real_kernel() is None


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("%time 1", "“%time 1” needs IPython"),
        ("!ls", "“!ls” needs IPython"),
        ("files = !ls", "“files = !ls” needs IPython"),
        ("len?", "“len?” needs IPython"),
        ("get_ipython()", "it needs IPython"),
        ("await something()", "it needs IPython"),
        ("from IPython.display import Math", "it imports IPython"),
        ("def draw():\n    import matplotlib.pyplot", "it imports matplotlib"),
        ("frame.plot.bar()", "it uses Matplotlib"),
        ("widgets.dashboard()", "dashboard() is made of ipywidgets"),
        ("import my_helpers", "it imports my_helpers"),
        ("import threading", "it imports threading"),
        ("from widgets import rules_lab as lab", "rules_lab() computes"),
        ("import random\nrandom.seed(1)", "“random.seed(1)” would change a library"),
        ("from numpy.random import seed\nseed(1)", "“seed(1)” would change"),
        ("from engine import trinity as t\nt.BOTS['mine'] = 1", "“t.BOTS['mine']” would change"),
    ],
)
def test_a_real_kernel_is_given_for_a_reason(source, why):
    assert Code(["import widgets", source]).why_a_real_kernel().startswith(why)


def test_changed_code_never_shares_a_process_with_the_kits():
    def lane(name, source, is_host=False):
        return lane_for(name, Path("notebooks", name), [source], is_host)

    kits, own = "from widgets import room\n\nroom()", "from widgets import room\n\nroom(1)"
    assert (lane("play/room", kits), lane("play/room", kits, is_host=True)) == (GUESTS, HOST)
    assert lane("dashboards/a", kits, is_host=True) == ANALYSIS
    assert lane("dashboards/a", own, is_host=True) == lane("dashboards/b", own, is_host=True)
    apart = [lane(name, own) for name in ("play/room", "lessons/mine", "dashboards/a")]
    assert len({*apart, GUESTS, HOST, ANALYSIS}) == 6
