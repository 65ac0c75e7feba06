"""The commands that take data in and out of the log, and put it back as it was."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from blufflab.cli.options import Data, Source, flag, repeated
from sessions.store.database import DamagedError, data_folder
from sessions.store.log import Log

app = typer.Typer()


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    preview: Annotated[bool, flag("--preview", "Say what would be added; add nothing.")] = False,
    day_first: Annotated[bool, flag("--day-first", "03/04 is 3 April.")] = False,
    month_first: Annotated[bool, flag("--month-first", "03/04 is March 4.")] = False,
    minutes: Annotated[bool, flag("--minutes", "A bare 7 is 7 minutes.")] = False,
    seconds: Annotated[bool, flag("--seconds", "A bare 7 is 7 seconds.")] = False,
    hours_are_minutes: Annotated[
        bool, flag("--hours-are-minutes", "7:30:00 is 7 min 30 s.")
    ] = False,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="For rows without a date.")
    ] = None,
    playtest: Annotated[
        str | None, typer.Option(metavar="NAME", help="For rows that name none.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1250.")] = None,
    header_rows: Annotated[
        str | None, typer.Option(metavar="N[-M]", help="Where the headings are, such as 3 or 1-2.")
    ] = None,
    skip_conflicts: Annotated[
        bool, flag("--skip-conflicts", "Keep what is stored; add the rest.")
    ] = False,
    column: Annotated[
        list[str] | None, repeated("HEADING=KIND", "What a column is, such as 'Fun=rating 0-10'")
    ] = None,
    skip_odd_cells: Annotated[
        bool, flag("--skip-odd-cells", "Import the rest, where a cell cannot be read.")
    ] = False,
    yes: Annotated[list[str] | None, repeated("KEY", "Answer a question, or 'all'")] = None,
    no: Annotated[list[str] | None, repeated("KEY", "Answer a question, or 'all'")] = None,
    data: Data = None,
) -> None:
    """Read archives, our own tables, and sheets of deals, actions or feedback."""
    from playtests.importing.options import Options, heading_and_kind
    from playtests.importing.reading.files import files_at
    from playtests.importing.report import RefusedError
    from playtests.importing.steps import import_files
    from sessions.sheets.header import header_range

    date_order = _one_of({"day-first": day_first, "month-first": month_first})
    unit = _one_of({"minutes": minutes, "seconds": seconds})
    answers = dict.fromkeys(yes or (), True) | dict.fromkeys(no or (), False)
    options = Options(
        day_first=day_first if date_order else None,
        unit=unit,
        hours_are_minutes=hours_are_minutes,
        day=date.date() if date else None,
        playtest=playtest,
        encoding=encoding,
        header=header_range(header_rows) if header_rows else None,
        skip_conflicts=skip_conflicts,
        preview=preview,
        columns=dict(map(heading_and_kind, column or ())),
        skip_odd_cells=skip_odd_cells,
        answers=answers,
    )
    given = list(files_at(files))
    with Log(data).verify() as log:
        try:
            print(import_files(log, given, options))
        except RefusedError as error:
            for line in error.report.tables():
                print(line)
            raise


def _one_of(flags: dict[str, bool]) -> str | None:
    """Which of these flags was given, if any. They exclude each other."""
    given = [name for name, is_given in flags.items() if is_given]
    if len(given) > 1:
        raise ValueError(f"Give only one of --{given[0]} and --{given[1]}.")
    return given[0] if given else None


@app.command("take-back")
def take_back(
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]")] = None,
    listing: Annotated[bool, flag("--list", "Only list what can be taken back.")] = False,
    data: Data = None,
) -> None:
    """Undo an import or a merge: the latest, unless its number is given."""
    from playtests.importing import merging
    from sessions.store.batches import batches

    with Log(data).verify() as log:
        if not listing:
            print(f"Took back {merging.take_back(log, number).summary}.")
            return
        for change in batches(log):
            when = datetime.fromtimestamp(change.at)
            print(f"{change.number:>4}  {when:%Y-%m-%d %H:%M}  {change.summary}")


@app.command()
def export(
    path: Annotated[Path, typer.Argument(metavar="PATH")],
    no_names: Annotated[bool, flag("--no-names", "Leave players' names out.")] = False,
    with_versions: Annotated[
        bool,
        flag(
            "--with-versions",
            "In an archive, all saved versions, their journal and the questions too.",
        ),
    ] = False,
    source: Source = None,
    data: Data = None,
) -> None:
    """Write playtests to a folder of CSV files, a .zip of them, a .xlsx or a .jsonl archive."""
    from playtests.exporting.files import export_to

    with Log(data).verify() as log:
        for file in export_to(log, path, source, not no_names, with_versions):
            print(f"Wrote {file}")


@app.command()
def restore(data: Data = None) -> None:
    """Go back to the latest backup, if the log is damaged. Stop Bluff Lab first."""
    from playtests.frames import cache
    from sessions.store import restoring

    folder = data_folder(data)
    try:
        with Log(folder) as log:
            log.database.verify()
    except DamagedError:
        backup, rescued = restoring.restore(folder)
        cache.discard(folder)
        taken = datetime.fromtimestamp(backup.stat().st_mtime)
        print(f"The log is back as it was on {taken:%Y-%m-%d at %H:%M}.")
        print(f"The damaged one is in {backup.parent}, until you next erase anything.")
        if rescued:
            print("Newer work was rescued from it, into a data folder of its own. To open that:")
            print(f'  blufflab serve --data "{rescued}"')
    else:
        raise ValueError("The log is sound, so it was left as it is.")
