"""An author's copies of the notebooks: keeping them up to date, and translating them."""

import hashlib
import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import widgets
from blufflab import library, translating
from engine import liars
from engine.languages.catalogues import Catalogue
from tests.blufflab.support import write_notebook

NAMES = ("home", "lessons/edited", "lessons/run", "solutions/one")


def save(folder, name, source, **cell):
    (path := folder / f"{name}.ipynb").parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(source, **cell)]), path)


def sources_in(folder):
    paths = library.notebooks_in(folder)
    return {name: nbformat.read(path, 4).cells[0].source for name, path in paths.items()}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes each of the kit's notebooks hold this source."""
    monkeypatch.setattr(library, "shipped", lambda: tmp_path / "shipped")

    def ship(source):
        for name in NAMES:
            save(tmp_path / "shipped", name, source)

    return ship


@pytest.fixture
def copies(tmp_path, release):
    release("old")
    library.copy_to(tmp_path / "copies")
    return tmp_path / "copies"


@pytest.mark.parametrize("open_copies", [library.copy_to, library.checked])
def test_an_upgrade_reaches_each_copy_that_was_not_edited(copies, release, open_copies):
    save(copies, "lessons/edited", "mine")
    save(copies, "lessons/run", "old", execution_count=1)
    release("new")
    open_copies(copies)
    assert sources_in(copies) == dict.fromkeys(NAMES, "new") | {"lessons/edited": "mine"}
    assert library.copy_to(copies) == ["lessons/edited"]


def test_copies_made_by_an_earlier_release_are_updated(copies, release):
    files = library.notebooks_in(copies)
    digests = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    (copies / ".blufflab-copies.json").write_text(json.dumps(digests))
    release("new")
    assert library.copy_to(copies) == []
    assert sources_in(copies) == dict.fromkeys(NAMES, "new")


def test_only_lab_restores_a_deleted_copy_and_never_a_deleted_folder(copies):
    (copies / "lessons/run.ipynb").unlink()
    shutil.rmtree(copies / "solutions")
    assert list(sources_in(library.checked(copies))) == ["home", "lessons/edited"]
    library.copy_to(copies)
    assert list(sources_in(copies)) == ["home", "lessons/edited", "lessons/run"]


def test_notebooks_that_no_menu_lists_are_found(copies):
    for name in ("Untitled", "lessons/mine", "lessons/week 1/monday", "dashboards/pots"):
        save(copies, name, "1")
    assert library.unlisted_in(copies) == ["Untitled", "lessons/week 1/monday"]


def test_a_lessons_translation_survives_a_typo_a_wrong_header_and_a_forgotten_flag(tmp_path):
    notebooks = tmp_path / "notebooks"
    write_notebook(notebooks, "lessons/mine", new_markdown_cell("Hearts"), "print((1")
    file = translating.update("fr", tmp_path, notebooks).file
    text = file.read_text(encoding="utf-8").replace("charset=utf-8", "charset=iso-8859-1")
    file.write_text(text.replace('"Hearts"\nmsgstr ""', '"Hearts"\nmsgstr "Cœurs"'), "utf-8")
    translating.update("fr", tmp_path, library.shipped())
    assert Catalogue(file).messages.gettext("Hearts") == "Cœurs"
    (notebooks / "lessons/mine.ipynb").write_text("{")
    with pytest.raises(ValueError, match=r"mine\.ipynb cannot be read"):
        translating.update("fr", tmp_path, notebooks)


@pytest.mark.parametrize(
    ("function", "argument", "advice"),
    [
        (widgets.trinity_poker, liars.Rules(), "as trinity.Rules"),
        (widgets.trinity_poker, "Stealing", "as trinity.Rules"),
        (widgets.levels, [1, 2], "one by one"),
        (widgets.practice, ["name"], "one by one"),
    ],
)
def test_a_wrong_argument_is_met_with_the_right_form(function, argument, advice):
    with pytest.raises(ValueError, match=advice):
        function(argument)
