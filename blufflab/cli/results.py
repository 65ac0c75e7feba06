"""The commands that say what play has shown, and that let bots play."""

import json
from pathlib import Path
from typing import Annotated

import typer

from blufflab.cli.options import Data, Source, flag, repeated
from sessions.store.database import data_folder
from sessions.store.log import Log

app = typer.Typer()


@app.command()
def simulate(
    deals: Annotated[int, typer.Option(min=1, help="For each version and table size.")] = 1000,
    players: Annotated[
        list[int] | None, typer.Option(min=2, max=10, help="4 by default; may be repeated.")
    ] = None,
    seed: int = 1,
    version: Annotated[list[str] | None, repeated("NAME", "A rules version")] = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="OPTION[=A,B]", help="Try each value.")
    ] = None,
    bot: Annotated[list[str] | None, repeated("NAME", "The six quick styles by default")] = None,
    study: Annotated[list[str] | None, repeated("NAME", "seats, skill, styles or actions")] = None,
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


@app.command()
def summary(
    as_json: Annotated[bool, flag("--json", "Print it as JSON.")] = False,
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
        bool, flag("--no-names", "Leave out players' names, and dashboards of your own.")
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
