"""The rules lab's page: choose, run in the background, and read the findings."""

from collections.abc import Hashable, Sequence
from functools import partial

from engine import trinity
from engine.game import Bot
from engine.trinity.bots.styles import STYLES
from playtests.design import Design
from playtests.frames.cache import erase_playtests
from playtests.simulation.duels import STUDIES
from playtests.simulation.experiment import Experiment, outcome_of
from playtests.simulation.plans import SWEEPS, entrant, swept
from playtests.simulation.running import Runner
from playtests.simulation.studies import forget_studies
from sessions.session import playtests_in
from sessions.store.log import Log
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.dashboards.chart import Chart
from widgets.dashboards.job import Job
from widgets.dashboards.studies import chart_of


class Lab(Panel):
    template = "lab/page.html"
    ticking = True
    studies = STUDIES
    table_sizes = range(2, trinity.rules.MAX_PLAYERS + 1)

    def __init__(self, visitor: Visitor, own_bots: Sequence[Bot]) -> None:
        self._visitor = visitor
        self.log, self.confirm = visitor.log, Confirm()
        own = dict(map(entrant, own_bots))
        self.bots, self.usual_bots = trinity.BOTS | own, set(STYLES)
        self.design = Design(self.log)
        self.first_versions = ["Standard", visitor.query.get("version")]
        self.sweeps = {"": "Nothing"} | {name: each.label for name, each in SWEEPS.items()}
        self.job = Job(self.log)
        self.cards: list[Chart] = []
        self.outcome = ""
        self._read_at: object = None
        self.refresh()

    def refresh(self) -> Hashable:
        if self._read_at != (edition := self.log.database.version()) and not self.job.runner:
            self._read_at, self.versions = edition, self.design.versions()
        return self.job.state, self.outcome, tuple(self.versions)

    @property
    def caption(self) -> str:
        return "bots are playing" if self.job.runner else self.outcome or "ready to run"

    @property
    def tab_state(self) -> dict[str, str]:
        return self.job.tab_state

    def resume(self, state: Form) -> None:
        self.job.resume(state)

    def start(self, form: Form) -> None:
        versions = [each for name, each in self.versions.items() if form.flag(f"version {name}")]
        if option := form.choice("sweep", self.sweeps):
            versions = swept(versions, option)
        sizes = [size for size in self.table_sizes if form.flag(f"players {size}")]
        bots = {name: bot for name, bot in self.bots.items() if form.flag(f"bot {name}")}
        experiment = Experiment(
            versions=versions,
            players=sizes,
            bots=bots,
            deals=form.whole("deals", "The number of deals"),
            seed=form.whole("seed", "The seed"),
            studies=[study for study in STUDIES if form.flag(f"study {study}")],
            study_deals=form.whole("study deals", "The number of deals a match"),
        )
        self.job.start(partial(self._run, experiment))

    def _run(self, experiment: Experiment, log: Log, runner: Runner) -> None:
        self.cards, self.outcome = [], ""
        frames, results = experiment.run(log, runner)
        self.cards = [chart_of(result, self._visitor, frames) for result in results]
        self.outcome = outcome_of(frames, runner.cancelled.is_set())

    def delete_simulations(self) -> str:
        erase_playtests(self.log, *(each.id for each in playtests_in(self.log, ["simulation"])))
        forget_studies(self.log)
        self.cards, self.outcome = [], ""
        return "All simulations are deleted."
