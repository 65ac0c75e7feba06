"""Which notebooks a site has, and which of their cells."""

from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import escape
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blufflab import library
from blufflab.cells import code_cells, is_shown, read_notebook, tags_of, title_of
from blufflab.runner.needs import Code
from blufflab.site.browser.visit import HAND_IN, SEND
from blufflab.site.bundle import IMPORTABLE
from engine.languages import ENGLISH, N_, Language
from engine.languages.catalogues import LANGUAGES
from widgets.core.pages import LESSONS, RECORDER, is_translated, reading_order
from widgets.site.builder import Plan

_PLAYTEST = {
    "play/trinity-practice": "Learn",
    "play/trinity": "Play",
    RECORDER: "Record",
    "play/feedback": "Feedback",
}
_COURSE_HERO = "# Bluff Lab\n\n" + N_("Learn the poker hands by bluffing.")
_HAND_IN_DOOR = (
    N_("## Homework"),
    N_("Your progress stays in this browser. When you have finished, send it to your teacher."),
    N_("- [Hand in your work](lessons/hand-in.ipynb)"),
)
_PLAYTEST_DOOR = f"""## Try Trinity Poker

It takes about twenty minutes, with no sign-up and no money.

- [1 · Learn it in a guided deal](play/trinity-practice.ipynb)
- [2 · Play a few deals](play/trinity.ipynb)
- [3 · Say what you think](play/feedback.ipynb)
- [4 · Send it to the designer]({SEND}.ipynb)"""
_RECORDER_DOOR = f"""## Have a pack of cards?

Play with friends, and tap in what happens on this phone. It works with no signal.

- [Record a real table]({RECORDER}.ipynb)"""


class Page(NamedTuple):
    part: str
    """``course``, ``playtest``, or ``home``."""
    label: str
    notebook: Any


class Contents:
    def __init__(self, plan: Plan, folder: Path) -> None:
        self._plan, self._paths = plan, library.notebooks_in(folder)
        self._shipped = library.notebooks_in(library.shipped())
        self.left_out: list[str] = []
        """A sentence for each notebook that cannot run in a browser."""
        self.pages = {"home": Page("home", "Home", self._home())}
        if plan.course:
            self._add_course()
        if plan.playtest:
            self._add_playtest()

    def menu(self) -> dict[str, dict[str, str]]:
        """Each section's pages, with their labels. Without the course, each page is a section."""
        playtest = self._labels_in("playtest")
        if not self._plan.course:
            return {label: {name: ""} for name, label in playtest.items()}
        lessons = self._labels_in("course")
        del lessons[HAND_IN]
        game = {"play/liars": ""} if lessons.pop("play/liars", None) else {}
        sections = {
            N_("Learn"): lessons,
            "Play": game,
            N_("Hand in"): {HAND_IN: ""},
            "Trinity": playtest,
        }
        return {section: pages for section, pages in sections.items() if pages}

    def _labels_in(self, part: str) -> dict[str, str]:
        return {name: page.label for name, page in self.pages.items() if page.part == part}

    def languages_of(self, name: str) -> list[Language]:
        is_in_each = self._plan.course and is_translated(name)
        return list(LANGUAGES.values()) if is_in_each else [ENGLISH]

    def _add_course(self) -> None:
        own = [name for name in self._paths if name.startswith("lessons/") and name not in LESSONS]
        for name in (*LESSONS, *sorted(own, key=reading_order), "play/liars"):
            self._add(name, "course", LESSONS.get(name))
        code = "from widgets.site.handing_in import hand_in\nhand_in()"
        self.pages[HAND_IN] = Page("course", "", _one_box(N_("# Hand in"), code))

    def _add_playtest(self) -> None:
        for name, label in _PLAYTEST.items():
            self._add(name, "playtest", label)
        code = f"from widgets.site.sending import sending\nsending({self._plan.contact!r})"
        self.pages[SEND] = Page("playtest", "Send", _one_box("# Send to the designer", code))

    def _add(self, name: str, part: str, label: str | None) -> None:
        try:
            notebook = self._read(name)
        except ValueError as error:
            self.left_out.append(f"Left out {name}.ipynb: {error}.")
        else:
            self.pages[name] = Page(part, label or title_of(notebook) or name, notebook)

    def _read(self, name: str) -> Any:
        """Without outputs, and without what only the host should see."""
        notebook = read_notebook(self._paths.get(name) or self._shipped[name])
        notebook.cells = [cell for cell in notebook.cells if _is_needed(cell)]
        for cell in code_cells(notebook):
            cell.outputs = []
        code = Code(cell.source for cell in code_cells(notebook))
        if code.not_python is not None:
            raise ValueError(f"“{code.not_python}” is not plain Python")
        if missing := code.imports - IMPORTABLE:
            raise ValueError(f"it imports {min(missing)}, which a site does not have")
        return notebook

    def _home(self) -> Any:
        plan = self._plan
        if plan.course:
            hero, *doors = [cell for cell in self._read("home").cells if _suits_a_site(cell)]
            hero.source = hero.source if plan.playtest else _COURSE_HERO
            cells = [hero, *doors, _door("\n\n".join(_HAND_IN_DOOR))]
        else:
            cells = [_tagged("# Trinity Poker\n\nA new card game is looking for players.", "hero")]
        if plan.playtest:
            if plan.invitation:
                cells.append(_tagged(_as_text(plan.invitation), "invitation-text"))
            cells += [_door(_PLAYTEST_DOOR), _door(_RECORDER_DOOR)]
        return new_notebook(cells=cells)


def _is_needed(cell: Any) -> bool:
    if "lab-only" in tags_of(cell):  # it may set something up for other cells
        return bool(cell.cell_type == "code")
    return is_shown(cell, is_host=False)


def _suits_a_site(cell: Any) -> bool:
    return "guest-only" not in tags_of(cell) and "join_box" not in cell.source


def _one_box(heading: str, code: str) -> Any:
    return new_notebook(cells=[new_markdown_cell(heading), new_code_cell(code)])


def _tagged(source: str, tag: str) -> Any:
    return new_markdown_cell(source, metadata={"tags": [tag]})


def _door(source: str) -> Any:
    return _tagged(source, "door")


def _as_text(typed: str) -> str:
    """One line of HTML, so that nothing in it is read as markup."""
    return f"<blockquote>{'<br>'.join(map(escape, typed.splitlines()))}</blockquote>"
