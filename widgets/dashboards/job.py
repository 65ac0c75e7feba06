"""Bots' work that goes on behind a page, with progress and a way to stop."""

import logging
import threading
from collections.abc import Callable, Hashable

from playtests.simulation.running import Runner
from sessions.store.database import StorageError
from sessions.store.log import Log
from widgets.core.panel import Form


class Job:
    def __init__(self, log: Log) -> None:
        self._folder = log.folder
        self.failure, self.has_run = "", False
        self.runner: Runner | None = None

    @property
    def state(self) -> Hashable:
        runner = self.runner
        return self.failure, runner and (runner.done, runner.total)

    @property
    def tab_state(self) -> dict[str, str]:
        return {"running": "yes" if self.runner else ""}

    def resume(self, state: Form) -> None:
        if state.flag("running"):
            self.failure = "The last run ended when its page was reloaded or lost."

    def start(self, work: Callable[[Log, Runner], object]) -> None:
        if self.runner:
            raise ValueError("The bots are still playing. Cancel first, or wait for them.")
        self.runner = Runner()
        self.failure, self.has_run = "", True
        threading.Thread(target=self._work, args=(work, self.runner), daemon=True).start()

    def cancel(self) -> None:
        if runner := self.runner:
            runner.cancelled.set()

    def _work(self, work: Callable[[Log, Runner], object], runner: Runner) -> None:
        try:
            with Log(self._folder) as log:  # the page's own connection stays free for taps
                work(log, runner)
        except (ValueError, StorageError) as error:
            self.failure = str(error)
        except Exception as error:
            logging.getLogger("blufflab").exception("A simulation failed")
            self.failure = f"The simulation failed: {error!r}"
        finally:
            self.runner = None
