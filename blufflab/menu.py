"""The menus of a served page."""

from widgets.core.pages import LESSONS

_TEACH = {
    "host/board": "Class board",
    "host/projector": "Projector",
    "host/homework": "Homework site",
    "host/pack/plans": "Plans",
    "host/pack/chart": "Chart",
    "host/pack/rules": "Rules sheet",
    "host/pack/worksheets": "Worksheets",
    "host/pack/parents": "For parents",
    "code/1-hand-ranker": "Coding",
}
_PLAYTEST = {
    "host/playtests": "Playtests",
    "host/record": "Record",
    "host/dashboard": "Dashboard",
    "host/lab": "Rules lab",
    "host/search": "Search",
    "host/data": "In and out",
    "host/online": "Online",
    "host/versions": "Versions",
    "host/questions": "Questions",
    "host/pack/playtest": "Paper",
}
_GAMES = {
    "play/liars": "Liar’s Poker",
    "play/trinity": "Trinity Poker",
    "play/trinity-practice": "Learn Trinity",
}


def menu(is_host: bool) -> dict[str, dict[str, str]]:
    """Each section's pages, with their labels. A section opens at its first page."""
    if not is_host:
        return {"Learn": LESSONS, "Play": {"play/liars": ""}, "Room": {"play/room": ""}}
    rooms = {"host/rooms": ""}
    return {
        "Learn": LESSONS,
        "Play": _GAMES,
        "Rooms": rooms,
        "Teach": _TEACH,
        "Playtest": _PLAYTEST,
    }
