"""Opening a page: only for those who may see it, and with a plain message if it cannot open."""

from collections.abc import Callable
from functools import partial

from engine.languages import _
from sessions.store.database import StorageError
from widgets.core import stills
from widgets.core.check_in import CheckIn
from widgets.core.notice import Notice, storage_message_for_a_guest
from widgets.core.panel import Panel
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.lessons.cover import Cover


def show(make: Callable[[Visitor], Panel], *, host_only: bool = False) -> Screen:
    stage = Stage.current()
    with stage.lock:
        try:
            visitor = stage.visitor()
            if host_only and not visitor.is_host:
                return Screen(Notice(_("This is for the host"), _("Open it with the host’s link.")))
            panel = make(visitor)
            is_coverable = stage.served and stage.is_empty and not visitor.is_on_a_hosts_page
            cover = Cover(visitor) if is_coverable else None
            follows_log = cover or type(panel).refresh is not Panel.refresh
            log = visitor.log if follows_log else None
            still = None if host_only else partial(stills.for_a_newcomer, make)
            return Screen(panel, log, CheckIn(visitor), cover, still)
        except StorageError as error:
            why = storage_message_for_a_guest(error) if stage.for_a_guest else str(error)
            return Screen(Notice(_("The log cannot be opened"), why))


def show_unlogged(panel: Panel, *, host_only: bool = False) -> Screen:
    """A panel that stores nothing makes no log. On a served page, it still checks its viewer in."""
    if Stage.current().served:
        return show(lambda _visitor: panel, host_only=host_only)
    return Screen(panel, still=partial(stills.of_panel, panel))
