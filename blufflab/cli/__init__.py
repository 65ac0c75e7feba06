"""The command line. Each command imports what it needs, so that the others start quickly."""

import sys

import typer

from blufflab.cli import data, results, serving
from sessions.store.database import StorageError

app = typer.Typer(
    help="Teach poker hands with Liar's Poker, and playtest Trinity Poker.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (serving, results, data):
    app.add_typer(commands.app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # an older console must not choke on a name
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="blufflab")
    except (ValueError, StorageError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'That'} cannot be used: {error.strerror or error}.")
