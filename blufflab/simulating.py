"""The rules lab in a terminal: a progress bar, Ctrl-C to stop early, and the findings."""

import signal

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from playtests.analysis.sentences import with_interval
from playtests.simulation.experiment import Experiment, outcome_of
from playtests.simulation.running import Runner
from sessions.store.log import Log


def run_in_terminal(log: Log, experiment: Experiment, workers: int | None) -> None:
    errors, console = Console(stderr=True), Console(markup=False, highlight=False)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("Dealing", total=None)
        runner = Runner(
            workers=workers, on_progress=lambda d, t: progress.update(bar, completed=d, total=t)
        )
        signal.signal(signal.SIGINT, lambda *_: runner.cancelled.set())
        frames, inquiries = experiment.run(log, runner)
    for inquiry in inquiries.values() if len(frames.deals) else ():
        numbers = inquiry.measure(frames)
        console.print(f"\n{inquiry.question}", style="bold")
        console.print(inquiry.find(numbers).text)
        table = Table(
            inquiry.along, "version", "result (95% interval)", box=None, header_style="dim"
        )
        for row in numbers.to_dict("records"):
            cells = (row[inquiry.along], row["version"], with_interval(row, inquiry.unit))
            table.add_row(*(Text(str(cell)) for cell in cells))
        console.print(table)
    outcome = outcome_of(frames, runner.cancelled.is_set())
    print(f"\n{outcome} The dashboard has the deals under Simulations.")
