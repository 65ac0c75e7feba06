"""Which notebook each route shows, and which of them are open to everyone."""

_ROUTES = {
    "home": "/",
    "play/room": "/join",
    "host/rooms": "/rooms",
    "host/dashboard": "/dashboard",
}
_NOTEBOOKS = {route: notebook for notebook, route in _ROUTES.items()}
_PUBLIC = ("home", "play/liars", "play/room")


def route_of(notebook: str) -> str:
    return _ROUTES.get(notebook, f"/{notebook}")


def notebook_at(route: str) -> str:
    return _NOTEBOOKS.get(route, route.removeprefix("/"))


def is_public(notebook: str) -> bool:
    """Everything else is the host's, including any notebook that a user adds elsewhere."""
    return notebook in _PUBLIC or notebook.startswith("lessons/")
