"""The rules lab in a terminal: a progress bar, Ctrl-C to stop early, and the findings."""

import signal

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from playtests.measures.shape import Shape
from playtests.measures.units import with_interval
from playtests.measures.wording import answer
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
        frames, results = experiment.run(log, runner)
    for result in results:
        shape = Shape(result.table)
        console.print(f"\n{result.question}", style="bold")
        console.print(answer(shape, result.says, result.against).text)
        headings = [*shape.labels, "result (95% interval)"]
        table = Table(*(each.replace("_", " ") for each in headings), box=None, header_style="dim")
        for row in shape.rows:
            cells = [*(row[label] for label in shape.labels), with_interval(row, str(shape.unit))]
            table.add_row(*(Text(str(cell)) for cell in cells))
        console.print(table)
    outcome = outcome_of(frames, runner.cancelled.is_set())
    print(f"\n{outcome} The dashboard has the deals under Simulations.")
