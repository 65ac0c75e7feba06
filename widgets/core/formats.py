"""Numbers and links as pages show them."""

from datetime import date
from math import isnan

from widgets.core.pages import route_of
from widgets.core.visitor import is_served


def clock(seconds: float) -> str:
    if isnan(seconds):
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def day(moment: date | None) -> str:
    known = moment is not None and moment == moment  # pandas' unknown date equals nothing
    return f"{moment.day} {moment:%b %Y}" if moment and known else "undated"


def percent(share: float) -> str:
    """Rounded for reading, but never to 0% or 100% unless it is exactly that."""
    share = float(share)
    if isnan(share):
        return "–"
    if 0 < share < 0.095:
        return f"{100 * share:.2g}%" if share > 1e-6 else "under 0.0001%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def link(notebook: str) -> str:
    """Where a notebook such as ``play/liars`` opens: as a page, or else in JupyterLab."""
    return route_of(notebook) if is_served() else f"/lab/tree/{notebook}.ipynb"
