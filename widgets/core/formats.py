"""Numbers and links as pages show them."""

import os
from datetime import date
from math import isnan
from pathlib import Path
from urllib.parse import quote

from widgets.core.stage import Stage, notebooks_folder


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


def one_in(share: float) -> str:
    """A rare thing is easier to picture as "1 in 509" than as 0.2%."""
    return f"1 in {1 / share:,.0f}" if 0 < share < 0.1 else percent(share)


def link(notebook: str, place: str = "") -> str:
    """Where a notebook such as ``play/liars`` opens, and on the server, a query or anchor in it.

    Outside the server it is relative to this notebook, which holds for any Jupyter at any address.
    """
    stage = Stage.current()
    if stage.served:
        return stage.link(notebook) + place
    folder = notebooks_folder()
    serves_one = stage.is_plain_voila and not os.environ.get("SCRIPT_NAME", "").endswith(".ipynb")
    if folder is None or serves_one:
        return f"#missing:{notebook}"
    return "../" * len(Path.cwd().relative_to(folder).parts) + quote(f"{notebook}.ipynb")
