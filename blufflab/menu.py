"""The menus of a served page."""

from pathlib import Path

from widgets.core.pages import LESSONS, dashboards_in

Pages = dict[str, str]
"""Each notebook's label, by its name."""

_TEACH = {
    "host/board": "Class board",
    "host/projector": "Projector",
    "host/bluffs": "Who bluffed",
    "host/homework": "Homework site",
    "host/pack/plans": "Plans",
    "host/pack/chart": "Chart",
    "host/pack/rules": "Rules sheet",
    "host/pack/worksheets": "Worksheets",
    "host/pack/parents": "For parents",
    "code/1-hand-ranker": "Coding",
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
    "play/liars": "Liar’s Poker",
    "play/trinity": "Trinity Poker",
    "play/trinity-practice": "Learn Trinity",
}


def dashboards(notebooks: Path) -> Pages:
    return {f"dashboards/{path.stem}": title for path, title in dashboards_in(notebooks).items()}


def places(results: Pages) -> dict[str, Pages]:
    """The Playtest section has too many pages for a row, so it groups them."""
    return {"Nights": _NIGHTS, "Rules": _RULES, "Results": results, "Sharing": _SHARING}


def menu(is_host: bool, results: Pages | None = None) -> dict[str, Pages]:
    """Each section's pages. A section opens at its first page. ``results`` are the dashboards."""
    if not is_host:
        return {"Learn": LESSONS, "Play": {"play/liars": ""}, "Room": {"play/room": ""}}
    playtest = places(results or {}).values()
    return {
        "Learn": LESSONS,
        "Play": _GAMES,
        "Rooms": {"host/rooms": ""},
        "Teach": _TEACH,
        "Playtest": {name: label for place in playtest for name, label in place.items()},
    }
