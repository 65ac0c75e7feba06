"""The command line. Each command imports what it needs, so that the others start quickly."""

import json
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from blufflab.runner import STAND_INS
from sessions.store.database import (
    DATA_VARIABLE,
    FILE_NAME,
    DamagedError,
    StorageError,
    data_folder,
)
from sessions.store.keeper import keeping_backups
from sessions.store.log import Log

app = typer.Typer(
    help="Teach poker hands with Liar's Poker, and playtest Trinity Poker.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_COPIES = Path("bluff-lab-notebooks")

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where the log is kept, if not the usual folder.")
]
Source = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="screen, table, sheet, simulation or example; else people's play."
    ),
]


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


def _several(value: str, text: str) -> Any:
    return typer.Option(metavar=value, help=f"{text}; may be repeated.")


def _sound_folder(data: Path | None) -> Path:
    """The data folder, once its log has been checked for damage."""
    with Log(data) as log:
        return log.verify().folder


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default, 8866 or the next free one.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let other devices on the network in.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    notebooks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Serve the copies made by 'lab'.")
    ] = None,
    data: Data = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of an HTTPS proxy or tunnel.")
    ] = None,
) -> None:
    """Serve the kit, and print the host's link."""
    sys.path.insert(0, str(STAND_INS))  # the server shows no widget itself, so it needs no IPython
    from blufflab.server.app import run

    with keeping_backups(_sound_folder(data)):
        run(data, notebooks, port=port, lan=lan, open_browser=not no_browser, public_url=public_url)


@app.command(hidden=True)
def serve_in_jupyter(
    home: Path,
    host: Annotated[tuple[str, Path], typer.Option(metavar="BASE_URL SOCKET")],
    guests: Annotated[tuple[str, Path] | None, typer.Option(metavar="BASE_URL SOCKET")] = None,
    data: Data = None,
) -> None:
    """What the launcher's tile runs. It serves copies of the notebooks, which it keeps in HOME."""
    sys.path.insert(0, str(STAND_INS))
    from blufflab.library import copy_to
    from blufflab.server.app import run_in_jupyter
    from blufflab.server.entrances import Entrance

    notebooks, data = (home / _COPIES).resolve(), _sound_folder(data)
    notebooks.mkdir(mode=0o700, exist_ok=True)  # a teacher's lessons hold their answers
    copy_to(notebooks)
    entrances = [Entrance(*host, is_hosts=True, guests_root=guests[0] if guests else None)]
    if guests:  # first, so that it is open by the time that the host has a page
        entrances.insert(0, Entrance(*guests, is_hosts=False, guests_root=guests[0]))
    with keeping_backups(data):
        run_in_jupyter(data, notebooks, entrances)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = _COPIES,
    data: Data = None,
) -> None:
    """Copy the notebooks to DIR and open JupyterLab, which gets any other options."""
    from jupyterlab.labapp import LabApp

    from blufflab.library import copy_to

    if str(folder).startswith("-"):  # no DIR was given, so this is JupyterLab's first option
        context.args.insert(0, str(folder))
        folder = _COPIES
    data = _sound_folder(data)
    os.environ[DATA_VARIABLE] = str(data)
    for name in copy_to(folder):
        print(f"Kept your edited {name}.ipynb")
    print(f"The notebooks are in {folder.resolve()}", flush=True)
    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.allow_root=True",
        "--LabApp.default_url=/lab/tree/tour.ipynb",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *context.args,
    ]
    with keeping_backups(data):
        LabApp.launch_instance(arguments)


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    only: Annotated[
        str, typer.Option(metavar="PART", help="course or playtest.", show_default=False)
    ] = "both",
    version: Annotated[str, typer.Option(metavar="NAME", help="Trinity's rules.")] = "Standard",
    alternate: Annotated[
        str, typer.Option(metavar="NAME", help="A second version, to alternate with the first.")
    ] = "",
    invitation: Annotated[str, typer.Option(metavar="TEXT", help="For the first page.")] = "",
    contact: Annotated[str, typer.Option(metavar="TEXT", help="Where playtesters send to.")] = "",
    notebooks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use the copies made by 'lab'.")
    ] = None,
    runtime: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A copy of the npm package pyodide.")
    ] = None,
    data: Data = None,
) -> None:
    """Build a folder for any static host, whose pages run in the visitor's browser."""
    from blufflab.site.building import build, write
    from engine.languages import catalogues
    from playtests.design import Design
    from widgets.site.builder import Plan

    kept = data_folder(data)
    catalogues.look_in(kept / catalogues.FOLDER)
    if kept.is_relative_to(folder.resolve()):
        raise ValueError(f"Your log is inside {folder}, and would be published. Choose another.")
    with Log(kept) if (kept / FILE_NAME).exists() else Log.scratch() as log:
        design = Design(log)
        plan = Plan(only, design.version_called(version), design.questions, invitation, contact)
        other = design.version_called(alternate) if alternate else None
        plan = plan._replace(other=other).with_rulebooks(log)
    files, left_out = build(plan.tidied(), notebooks, runtime)
    write(files, folder)
    print(*left_out, f"Wrote the site to {folder}. Put all of it on any static host.", sep="\n")
    print(f'To try it here: python3 -m http.server -b 127.0.0.1 -d "{folder}"')


@app.command()
def translate(
    language: Annotated[str, typer.Argument(metavar="CODE", help="Such as fr or pt_BR.")],
    notebooks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Take in the copies made by 'lab'.")
    ] = None,
    data: Data = None,
) -> None:
    """Start or update a language's catalogue, in the data folder."""
    from blufflab import library, translating
    from engine.languages.catalogues import FOLDER

    print(translating.update(language, data_folder(data) / FOLDER, library.checked(notebooks)))


@app.command()
def simulate(
    deals: Annotated[int, typer.Option(min=1, help="For each version and table size.")] = 1000,
    players: Annotated[
        list[int] | None, typer.Option(min=2, max=10, help="4 by default; may be repeated.")
    ] = None,
    seed: int = 1,
    version: Annotated[list[str] | None, _several("NAME", "A rules version")] = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="OPTION[=A,B]", help="Try each value.")
    ] = None,
    bot: Annotated[list[str] | None, _several("NAME", "The six quick styles by default")] = None,
    study: Annotated[list[str] | None, _several("NAME", "seats, skill, styles or actions")] = None,
    study_deals: Annotated[int, typer.Option(min=2, help="For each match of a study.")] = 200,
    workers: Annotated[
        int | None, typer.Option(min=1, max=61, help="All cores by default.")
    ] = None,
    data: Data = None,
) -> None:
    """Let bots play Trinity Poker into the log, and say what they found."""
    from blufflab.simulating import run_in_terminal
    from engine.trinity.bots.styles import STYLES
    from playtests.design import Design
    from playtests.simulation.experiment import Experiment
    from playtests.simulation.plans import entrant, swept

    with Log(data).verify() as log:
        versions = [Design(log).version_called(name) for name in version or ["Standard"]]
        versions = swept(versions, sweep) if sweep else versions
        bots = dict(map(entrant, bot or STYLES))
        plan = Experiment(versions, players or [4], bots, deals, seed, study or (), study_deals)
        run_in_terminal(log, plan, workers)


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    preview: Annotated[bool, _flag("--preview", "Say what would be added; add nothing.")] = False,
    day_first: Annotated[bool, _flag("--day-first", "03/04 is 3 April.")] = False,
    month_first: Annotated[bool, _flag("--month-first", "03/04 is March 4.")] = False,
    minutes: Annotated[bool, _flag("--minutes", "A bare 7 is 7 minutes.")] = False,
    seconds: Annotated[bool, _flag("--seconds", "A bare 7 is 7 seconds.")] = False,
    hours_are_minutes: Annotated[
        bool, _flag("--hours-are-minutes", "7:30:00 is 7 min 30 s.")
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
        bool, _flag("--skip-conflicts", "Keep what is stored; add the rest.")
    ] = False,
    column: Annotated[
        list[str] | None, _several("HEADING=KIND", "What a column is, such as 'Fun=rating 0-10'")
    ] = None,
    skip_odd_cells: Annotated[
        bool, _flag("--skip-odd-cells", "Import the rest, where a cell cannot be read.")
    ] = False,
    yes: Annotated[list[str] | None, _several("KEY", "Answer a question, or 'all'")] = None,
    no: Annotated[list[str] | None, _several("KEY", "Answer a question, or 'all'")] = None,
    data: Data = None,
) -> None:
    """Read archives, our own tables, and sheets of deals, actions or feedback."""
    from playtests.importing.options import Options, heading_and_kind
    from playtests.importing.reading.files import files_at
    from playtests.importing.report import RefusedError
    from playtests.importing.steps import import_files
    from sessions.sheets.header import header_range

    if (day_first and month_first) or (minutes and seconds):
        raise ValueError(
            "Give only one of --day-first and --month-first, or --minutes and --seconds."
        )
    unit = None
    if minutes or seconds:
        unit = "minutes" if minutes else "seconds"
    options = Options(
        day_first=day_first if day_first or month_first else None,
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
        answers=dict.fromkeys(yes or (), True) | dict.fromkeys(no or (), False),
    )
    given = list(files_at(files))
    with Log(data).verify() as log:
        try:
            print(import_files(log, given, options))
        except RefusedError as error:
            for line in error.report.tables():
                print(line)
            raise


@app.command("take-back")
def take_back(
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]")] = None,
    listing: Annotated[bool, _flag("--list", "Only list what can be taken back.")] = False,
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
    no_names: Annotated[bool, _flag("--no-names", "Leave players' names out.")] = False,
    with_versions: Annotated[
        bool,
        _flag(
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
def summary(
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    source: Source = None,
    data: Data = None,
) -> None:
    """Count the Trinity Poker in the log, and list the findings."""
    import playtests
    from playtests.measures import findings
    from playtests.measures.summary import in_words, summarise

    frames = playtests.load(data, source)
    found = findings(frames).to_dict("records")
    if as_json:
        print(json.dumps(summarise(frames) | {"findings": found}))
        return
    print(in_words(frames))
    for number, row in enumerate(found, 1):
        print(f"\n{number}. {row['text']}\n   How sure: {row['strength']}. {row['inferred']}")
        print(f"   Next: {row['next']}")


@app.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE.html")],
    no_names: Annotated[
        bool, _flag("--no-names", "Leave out players' names, and dashboards of your own.")
    ] = False,
    source: Source = None,
    notebooks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use the dashboards among these copies.")
    ] = None,
    data: Data = None,
) -> None:
    """Write the dashboards as one file that opens offline."""
    from blufflab import library
    from playtests.exporting.files import write_whole
    from sessions.session import sources_named
    from widgets.dashboards.report import nameless_report, report_on_folder

    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"A report is a web page, so name it like report.html, not {file.name}.")
    sources_named(source)
    copies = library.checked(notebooks)
    if no_names:
        page = nameless_report(data_folder(data), library.kits_dashboards(), source)
    else:
        page = report_on_folder(data_folder(data), copies, None, {"source": source or ""})
    write_whole(file, page)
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
