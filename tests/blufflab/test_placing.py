import nbformat
import pytest

from blufflab import library, policy
from blufflab.server.light.placing import is_lab_only, placed_by


def notebook(*sources, tags=()):
    cells = [nbformat.v4.new_code_cell(each, metadata={"tags": list(tags)}) for each in sources]
    return nbformat.v4.new_notebook(cells=cells)


def test_every_page_for_students_is_light():
    for name, path in library.notebooks_in(library.shipped()).items():
        read = nbformat.read(path, 4)
        asides = {cell.source for cell in read.cells if is_lab_only(cell)}
        assert not policy.is_public(name) or placed_by(read, asides), name


def test_calls_are_read_however_they_were_imported():
    read = notebook(
        "import widgets as w\nfrom widgets import practice as drill",
        "# a comment\nw.ladder(jokers=2)\n",
        "drill('name', 'ties')",
        "",
    )
    assert placed_by(read, ()) == {
        1: ("ladder", [], {"jokers": 2}),
        2: ("practice", ["name", "ties"], {}),
    }


@pytest.mark.parametrize(
    "source",
    [
        "import os",
        "import widgets, os",
        "from widgets import *",
        "from widgets import Screen",
        "ladder()",
        "%time widgets.ladder()",
        "widgets.ladder(1 + 1)",
        "widgets.ladder(**{'jokers': 1})",
        "widgets.ladder(*[1])",
        "widgets.ladder();",
        "widgets.ladder().value",
        "picker = widgets.hand_picker()",
        "widgets.ladder()\nwidgets.ladder()",
        "widgets.dashboard()",
    ],
)
def test_anything_else_gets_a_real_kernel(source):
    assert placed_by(notebook("import widgets", source), ()) is None


def test_a_hidden_cell_is_skipped_only_if_it_is_known():
    read = notebook("print(1)", tags=["lab-only"])
    assert (placed_by(read, {"print(1)"}), placed_by(read, ())) == ({}, None)
