"""A widget where it cannot run: its repr, and its picture in a saved or exported notebook."""

import re
from textwrap import shorten

from markupsafe import Markup

from widgets.core import assets
from widgets.core.panel import Panel

_HEADING = re.compile(r"<h[123]\b[^>]*>(.*?)</h[123]>", re.DOTALL)
_LIVE = re.compile(r' data-(?:do|figure)="[^"]*"')


def describe(panel: Panel, html: str) -> str:
    heading = _HEADING.search(html)
    words = panel.gist or Markup(heading[1] if heading else html).striptags()
    return f"<{type(panel).__name__}: {shorten(words, 90, placeholder='…')}>"


def lifeless(html: str) -> str:
    return _LIVE.sub("", html)


def still(html: str) -> str:
    """It needs no script. Where styles are stripped too, the words remain."""
    return (
        f"<style>{assets.stylesheet()}</style>"
        f'<div class="bl bl-still"><fieldset disabled>{lifeless(html)}</fieldset>'
        '<p class="bl-quiet">A still picture. Run the notebook to use it.</p></div>'
    )


def runs_unattended() -> bool:
    """Whether a program such as nbconvert is running this cell: those take no typed input.

    It would export a live widget in place of the still, and that shows nothing offline.
    """
    from IPython.core.getipython import get_ipython  # a site has none

    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else {}
    return request.get("content", {}).get("allow_stdin") is False
