import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from markupsafe import escape

from widgets.core.cells import CellStdout, Failure, Printed, run_cells
from widgets.core.screen import Screen


def outputs_of(source):
    [outputs] = run_cells([source])
    return outputs


def test_cells_share_names_with_each_other_but_not_with_another_run():
    _, [shown] = run_cells(["def double(n):\n    return 2 * n", "double(26)"])
    assert shown.value == 52
    assert isinstance(outputs_of("double(26)")[0].error, NameError)


def test_outputs_come_in_the_order_that_they_were_made():
    source = "import widgets\nprint('a')\nprint('b')\ndisplay(widgets.ladder())\nprint('c')\n7"
    before, ladder, after, last = outputs_of(source)
    assert (before, after, last.value) == (Printed("a\nb\n"), Printed("c\n"), 7)
    assert isinstance(ladder, Screen)


@pytest.mark.parametrize(
    ("source", "count"),
    [("", 0), ("None", 0), ("x = 1", 0), ("1;", 0), ("'♠' ; # quiet", 0), ("1 # so;", 1), ("0", 1)],
)
def test_a_cell_shows_its_last_value_as_jupyter_does(source, count):
    assert len(outputs_of(source)) == count


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit", "def f(:", "f = lambda: f()\nf()"])
def test_a_failing_cell_does_not_stop_those_below_it(fault):
    [failure], [below] = run_cells([fault, "2"])
    assert (type(failure), below.value) == (Failure, 2)


def test_a_failure_keeps_what_came_before_it_and_names_its_line():
    _, [printed, failure] = run_cells(["", "print('so far')\nint('<b>')"], "lessons/mine")
    told = "".join(traceback.format_exception(failure.error))
    assert printed.text == "so far\n"
    assert '"lessons/mine, code cell 2", line 2' in told
    assert "int('<b>')" in told
    assert "&lt;b&gt;" in escape(failure)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("print('<b>')", "&lt;b&gt;"),
        ("'<b>'", "&lt;b&gt;"),
        ("import pandas\npandas.DataFrame({'aces': [4]})", "<td>4</td>"),
        ("import pandas\npandas.DataFrame", "&lt;class"),
        ("class Half:\n    def _repr_latex_(self): return r'$\\frac12$'\nHalf()", "<mfrac>"),
        ("class Dot:\n    def _repr_png_(self): return b'png', {}\nDot()", "base64,cG5n"),
        ("cards = [1]\ndisplay(cards)\ncards.append(2)", ">[1]<"),
    ],
)
def test_a_value_is_shown_in_its_richest_form_and_text_stays_text(source, html):
    assert html in escape(outputs_of(source)[0])


@pytest.mark.parametrize("shows", ["print('again')", "display(1)"])
def test_endless_output_stops_its_cell(shows):
    assert "A cell can" in escape(outputs_of(f"while True: {shows}")[-1])


def test_a_cell_that_runs_cells_keeps_their_outputs_apart():
    source = "from widgets.core.cells import run_cells\n[x] = run_cells(['print(1)'])\nprint(2)\nx"
    printed, inner = outputs_of(source)
    assert (printed, inner.value) == (Printed("2\n"), [Printed("1\n")])


def test_runs_on_different_threads_hear_only_their_own_printing(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdout", CellStdout(sys.stdout))
    monkeypatch.setattr(threading, "both_are_running", threading.Barrier(2), raising=False)
    source = "from threading import both_are_running as b\nb.wait()\nprint({!r})\nb.wait();"
    with ThreadPoolExecutor(2) as threads:
        heard = list(threads.map(outputs_of, map(source.format, "ab")))
    print("no cell")
    assert heard == [[Printed("a\n")], [Printed("b\n")]]
    assert capsys.readouterr().out == "no cell\n"
