"""What a page says when it cannot be shown, or cannot save."""

import logging
from functools import cache

from engine.languages import _
from sessions.store.database import StorageError
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor


class Notice(Panel):
    template = "core/notice.html"

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text


def storage_message(error: StorageError, visitor: Visitor) -> str:
    """The cause, which is in English, goes to whoever can do something about it."""
    if visitor.is_host:
        return str(error)
    if visitor.on_site:  # the log is in their own browser
        return _("Your work cannot be saved in this browser. %(cause)s", cause=error)
    return storage_message_for_a_guest(error)


def storage_message_for_a_guest(error: StorageError) -> str:
    """The cause names the host's files, so it is printed for the host instead."""
    _log_once(str(error))
    return _("Your work cannot be saved just now. Please tell your teacher or host.")


@cache
def _log_once(cause: str) -> None:
    """A whole class meets one fault at once, and keeps meeting it."""
    logging.getLogger("blufflab").error(cause)
