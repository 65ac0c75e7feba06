"""Numbers and links as pages show them."""

import os
from datetime import date
from math import isnan
from pathlib import Path
from urllib.parse import quote

from engine.languages import _, current, number
from widgets.core.stage import Stage, notebooks_folder


def clock(seconds: float) -> str:
    if isnan(seconds):
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def day(moment: date | None) -> str:
    known = moment is not None and moment == moment  # pandas' unknown date equals nothing
    return current().day(moment) if moment and known else _("undated")


def percent(share: float) -> str:
    """Rounded for reading, but never to 0% or 100% unless it is exactly that."""
    share = float(share)
    if isnan(share):
        return "–"
    if 0 < share <= 1e-6:
        return _("under %(share)s", share=current().percent(1e-6, decimals=4))
    if 0 < share < 0.095:
        two_figures = f"{100 * share:.2g}"
        return current().percent(share, decimals=len(two_figures.partition(".")[2]))
    if 0.995 <= share < 1:
        return _("over %(share)s", share=current().percent(0.99))
    return current().percent(share)


def thousands(value: float) -> str:
    """With its thousands marked, and as many decimals as it has."""
    return number(value, decimals=len(str(value).partition(".")[2]))


def one_in(share: float) -> str:
    """A rare thing is easier to picture as "1 in 509" than as 0.2%."""
    return (
        _("%(count)s in %(total)s", count=1, total=number(1 / share))
        if 0 < share < 0.1
        else percent(share)
    )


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
