"""A widget where it cannot run: its repr, and its picture in a saved or exported notebook.

Notebooks get shared, so a still is never drawn from the user's log.
"""

import re
from collections.abc import Callable
from textwrap import shorten
from typing import NamedTuple

from markupsafe import Markup

from sessions.store.log import Log
from widgets.core import assets
from widgets.core.panel import Panel, draw
from widgets.core.visitor import Visitor

_HEADING = re.compile(r"<h[123]\b[^>]*>(.*?)</h[123]>", re.DOTALL)
_LIVE = re.compile(r' data-do="[^"]*"')
_LEFT_OUT = "It shows your own data, which is not saved in the notebook."


class Still(NamedTuple):
    words: str
    html: str

    def as_output(self) -> dict[str, str]:
        """It needs no script. Where styles are stripped too, the words remain."""
        html = (
            f"<style>{assets.stylesheet()}</style>"
            f'<div class="bl bl-still"><fieldset disabled>{lifeless(self.html)}</fieldset>'
            '<p class="bl-quiet">A still picture. Run the notebook to use it.</p></div>'
        )
        return {"text/plain": self.words, "text/html": html}


def of_panel(panel: Panel) -> Still:
    """Only for a panel that knows nothing of anyone."""
    panel.refresh()
    html, _ = draw(panel)
    return Still(describe(panel, html), html)


def for_a_newcomer(make: Callable[[Visitor], Panel]) -> Still:
    """What someone would see who came to an empty log."""
    with Log.scratch() as empty:
        return of_panel(make(Visitor(empty)))


def blank(panel: Panel) -> Still:
    return Still(f"<{type(panel).__name__}: {_LEFT_OUT}>", f'<p class="bl-box">{_LEFT_OUT}</p>')


def describe(panel: Panel, html: str) -> str:
    heading = _HEADING.search(html)
    words = panel.caption or Markup(heading[1] if heading else html).striptags()
    return f"<{type(panel).__name__}: {shorten(words, 90, placeholder='…')}>"


def lifeless(html: str) -> str:
    return _LIVE.sub("", html)


def runs_unattended() -> bool:
    """Whether a program such as nbconvert is running this cell: those take no typed input.

    It would export a live widget in place of the still, and save all that the widget shows.
    """
    from IPython.core.getipython import get_ipython  # a site has none

    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else {}
    return request.get("content", {}).get("allow_stdin") is False
