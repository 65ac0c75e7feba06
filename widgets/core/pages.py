"""The kit's pages: their routes, their menus, and which of them are open to everyone."""

LESSONS = {
    "lessons/check-before": "Check before",
    "lessons/1-meet-the-hands": "1 Meet the hands",
    "lessons/2-who-wins": "2 Who wins?",
    "lessons/3-why-that-order": "3 Why that order?",
    "lessons/4-jokers-are-wild": "4 Jokers are wild",
    "lessons/5-liars-poker": "5 Liar’s Poker",
    "lessons/6-should-i-call": "6 Should I call?",
    "lessons/check-after": "Check after",
}
_TEACH = {
    "host/board": "Class board",
    "host/pack/plans": "Plans",
    "host/pack/chart": "Chart",
    "host/pack/rules": "Rules sheet",
    "host/pack/worksheets": "Worksheets",
    "host/pack/parents": "For parents",
}
_PLAYTEST = {
    "host/playtests": "Playtests",
    "host/record": "Record",
    "host/dashboard": "Dashboard",
    "host/lab": "Rules lab",
    "host/data": "In and out",
    "host/versions": "Versions",
    "host/questions": "Questions",
    "host/pack/playtest": "Paper",
}
_GAMES = {"play/liars": "Liar’s Poker", "play/trinity": "Trinity Poker"}
_ROUTES = {
    "home": "/",
    "play/room": "/join",
    "play/feedback": "/feedback",
    "host/rooms": "/rooms",
    "host/board": "/board",
    "host/playtests": "/playtests",
    "host/record": "/record",
    "host/dashboard": "/dashboard",
}
_NOTEBOOKS = {route: notebook for notebook, route in _ROUTES.items()}
_PUBLIC = ("home", "play/liars", "play/room", "play/feedback")
RECORDER = "host/record"
"""The one page of the host's that an invitation opens too."""


def route_of(notebook: str) -> str:
    return _ROUTES.get(notebook, f"/{notebook}")


def notebook_at(route: str) -> str:
    return _NOTEBOOKS.get(route, route.removeprefix("/"))


def is_public(notebook: str) -> bool:
    """Everything else is the host's, including any notebook that a user adds elsewhere."""
    return notebook in _PUBLIC or notebook.startswith("lessons/")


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
