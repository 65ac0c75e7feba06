"""The commands that bring pages to people: a server, JupyterLab, a site and its languages."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from blufflab.cli.options import Data, flag
from blufflab.runner import STAND_INS
from sessions.store.database import DATA_VARIABLE, FILE_NAME, data_folder
from sessions.store.keeper import keeping_backups
from sessions.store.log import Log

app = typer.Typer()

_COPIES = Path("bluff-lab-notebooks")


def _verified_folder(data: Path | None) -> Path:
    """The data folder, once its log has been checked for damage."""
    with Log(data) as log:
        return log.verify().folder


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default, 8866 or the next free one.")
    ] = None,
    lan: Annotated[bool, flag("--lan", "Let other devices on the network in.")] = False,
    no_browser: Annotated[bool, flag("--no-browser", "Only print the link.")] = False,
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

    with keeping_backups(_verified_folder(data)):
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

    notebooks, data = (home / _COPIES).resolve(), _verified_folder(data)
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
    data = _verified_folder(data)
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
