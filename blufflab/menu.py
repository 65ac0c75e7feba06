"""The menus of a served page, and its links to other pages."""

from pathlib import Path
from urllib.parse import quote

from engine.languages import N_
from widgets.core.pages import LESSONS, dashboards_in, route_of

Pages = dict[str, str]
"""Each notebook's label, by its name."""

_TEACH = {
    "host/board": N_("Class board"),
    "host/projector": N_("Projector"),
    "host/bluffs": N_("Who bluffed"),
    "host/homework": N_("Homework site"),
    "host/pack/plans": N_("Plans"),
    "host/pack/chart": N_("Chart"),
    "host/pack/rules": N_("Rules sheet"),
    "host/pack/worksheets": N_("Worksheets"),
    "host/pack/parents": N_("For parents"),
    "code/1-hand-ranker": N_("Coding"),
}
_NIGHTS = {
    "host/playtests": "Playtests",
    "host/record": "Record a table",
    "host/questions": "Questionnaire",
    "host/pack/playtest": "Paper",
}
_RULES = {
    "host/journal": "Journal",
    "host/versions": "Versions",
    "host/lab": "Rules lab",
    "host/search": "Find better rules",
}
_SHARING = {
    "host/data": "In and out",
    "host/online": "Playtest online",
    "host/share": "Share the results",
}
_GAMES = {
    "play/liars": N_("Liar’s Poker"),
    "play/trinity": N_("Trinity Poker"),
    "play/trinity-practice": N_("Learn Trinity"),
}


def link_to(notebook: str, root: str) -> str:
    """A notebook's name may hold any character, as in ``lessons/Week #2``."""
    return root + quote(route_of(notebook).removeprefix("/"))


def dashboards(notebooks: Path) -> Pages:
    return {f"dashboards/{path.stem}": title for path, title in dashboards_in(notebooks).items()}


def submenus(results: Pages) -> dict[str, Pages]:
    """The Playtest section has too many pages for a row, so it groups them."""
    return {"Nights": _NIGHTS, "Rules": _RULES, "Results": results, "Sharing": _SHARING}


def menu(is_host: bool, results: Pages | None = None) -> dict[str, Pages]:
    """Each section's pages. A section opens at its first page. ``results`` are the dashboards."""
    if not is_host:
        return {N_("Learn"): LESSONS, N_("Play"): {"play/liars": ""}, N_("Room"): {"play/room": ""}}
    playtest: Pages = {}
    for pages in submenus(results or {}).values():
        playtest |= pages
    return {
        N_("Learn"): LESSONS,
        N_("Play"): _GAMES,
        N_("Rooms"): {"host/rooms": ""},
        N_("Teach"): _TEACH,
        N_("Playtest"): playtest,
    }
