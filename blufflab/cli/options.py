"""The options that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where the log is kept, if not the usual folder.")
]
Source = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="screen, table, sheet, simulation or example; else people's play."
    ),
]


def flag(name: str, text: str) -> Any:
    """An option that takes no value, and has no ``--no-`` form."""
    return typer.Option(name, help=text)


def repeated(value: str, text: str) -> Any:
    return typer.Option(metavar=value, help=f"{text}; may be repeated.")
