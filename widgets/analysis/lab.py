"""The rules lab's page: choose, run in the background, and read the findings."""

import logging
import threading
from collections.abc import Hashable, Sequence

from engine import trinity
from engine.game import Bot
from engine.trinity.bots.styles import STYLES
from playtests.analysis.inquiries import Inquiry
from playtests.design import Design
from playtests.frames.cache import erase_playtests
from playtests.frames.frames import Frames
from playtests.simulation.duels import STUDIES
from playtests.simulation.experiment import Experiment
from playtests.simulation.plans import SWEEPS, entrant, swept
from playtests.simulation.running import Runner
from sessions.session import playtests_in
from sessions.store.database import StorageError
from sessions.store.log import Log
from widgets.analysis.card import Card
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor


class Lab(Panel):
    template = "analysis/lab.html"
    ticking = True
    studies, table_sizes = STUDIES, range(2, trinity.rules.MAX_PLAYERS + 1)

    def __init__(self, visitor: Visitor, own_bots: Sequence[Bot]) -> None:
        self.log, self.confirm = visitor.log, Confirm()
        own = dict(map(entrant, own_bots))
        self.bots, self.usual_bots = trinity.BOTS | own, set(STYLES)
        self.design = Design(self.log)
        self.first_versions = ["Standard", visitor.query.get("version")]
        self.sweeps = {"": "Nothing"} | {name: each.label for name, each in SWEEPS.items()}
        self.runner: Runner | None = None
        self.cards: list[Card] = []
        self.outcome = self.failure = ""
        self._read_at: object = None
        self.refresh()

    def refresh(self) -> Hashable:
        if self._read_at != (edition := self.log.database.version()) and not self.runner:
            self._read_at, self.versions = edition, self.design.versions()
        progress = self.runner and (self.runner.done, self.runner.total)
        return progress, self.outcome, self.failure, tuple(self.versions)

    def start(self, form: Form) -> None:
        versions = [
            version for name, version in self.versions.items() if form.flag(f"version {name}")
        ]
        option = form.choice("sweep", self.sweeps)
        experiment = Experiment(
            versions=swept(versions, option) if option else versions,
            players=[count for count in self.table_sizes if form.flag(f"players {count}")],
            bots={name: bot for name, bot in self.bots.items() if form.flag(f"bot {name}")},
            deals=form.whole("deals", "The number of deals"),
            seed=form.whole("seed", "The seed"),
            studies=[study for study in STUDIES if form.flag(f"study {study}")],
            study_deals=form.whole("study deals", "The number of deals a match"),
        )
        self.runner, self.cards, self.outcome, self.failure = Runner(), [], "", ""
        threading.Thread(target=self._work, args=(experiment, self.runner), daemon=True).start()

    def _work(self, experiment: Experiment, runner: Runner) -> None:
        try:
            with Log(self.log.folder) as log:  # the page's own connection stays free for taps
                self._present(*experiment.run(log, runner), runner.cancelled.is_set())
        except (ValueError, StorageError) as error:
            self.failure = str(error)
        except Exception as error:
            logging.getLogger("blufflab").exception("A simulation failed")
            self.failure = f"The simulation failed: {error!r}"
        finally:
            self.runner = None

    def _present(self, frames: Frames, inquiries: dict[str, Inquiry], cancelled: bool) -> None:
        if len(frames.deals):
            self.cards = [Card(key, inquiry, frames) for key, inquiry in inquiries.items()]
        self.outcome = "Stopped early. " * cancelled + f"Bots played {len(frames.deals):,} deals."

    def cancel(self) -> None:
        if self.runner:
            self.runner.cancelled.set()

    def delete_simulations(self) -> str:
        erase_playtests(self.log, *(each.id for each in playtests_in(self.log, ["simulation"])))
        self.cards, self.outcome = [], ""
        return "All simulations are deleted."
