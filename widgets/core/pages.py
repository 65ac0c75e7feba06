"""The kit's pages and their routes."""

LESSONS = {
    "lessons/course": "Course map",
    "lessons/check-before": "Check before",
    "lessons/1-meet-the-hands": "1 Meet the hands",
    "lessons/2-who-wins": "2 Who wins?",
    "lessons/3-why-that-order": "3 Why that order?",
    "lessons/4-jokers-are-wild": "4 Jokers are wild",
    "lessons/5-liars-poker": "5 Liar’s Poker",
    "lessons/6-should-i-call": "6 Should I call?",
    "lessons/check-after": "Check after",
}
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
RECORDER = "host/record"


def route_of(notebook: str, root: str = "/") -> str:
    return root[:-1] + _ROUTES.get(notebook, f"/{notebook}")


def notebook_at(route: str) -> str:
    return _NOTEBOOKS.get(route, route.removeprefix("/"))
