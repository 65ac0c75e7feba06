"""Who may open which page."""

from widgets.core.pages import RECORDER

_PUBLIC = ("home", "play/liars", "play/room", "play/feedback", "play/trinity-practice")


def is_public(notebook: str) -> bool:
    """Everything else is the host's, including any notebook that a user adds elsewhere."""
    return notebook in _PUBLIC or notebook.startswith("lessons/")


def opens_by_invitation(notebook: str) -> bool:
    return notebook == RECORDER
