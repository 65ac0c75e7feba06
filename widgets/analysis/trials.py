"""A finding's rule change, tried on bots in the background."""

import logging
import threading
from collections.abc import Hashable

from playtests.simulation.running import Runner
from playtests.simulation.trials import Trial
from sessions.store.database import StorageError
from sessions.store.log import Log


class Trials:
    """One runs at a time, and goes on while other pages of the dashboard are shown."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.running: tuple[Trial, Runner] | None = None
        self.failure = ""

    @property
    def progress(self) -> Hashable:
        return self.failure, (running := self.running) and running[1].done

    def start(self, trial: Trial, note: str) -> None:
        if self.running is None:
            self.running, self.failure = (trial.saved(self._log, note), Runner()), ""
            threading.Thread(target=self._work, args=self.running, daemon=True).start()

    def _work(self, trial: Trial, runner: Runner) -> None:
        try:
            with Log(self._log.folder) as log:  # the page's own connection stays free for taps
                trial.run(log, runner)
        except (ValueError, StorageError) as error:
            self.failure = str(error)
        except Exception as error:
            logging.getLogger("blufflab").exception("A trial failed")
            self.failure = f"The simulation failed: {error!r}"
        finally:
            self.running = None
