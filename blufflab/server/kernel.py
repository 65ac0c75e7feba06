"""A page's real kernel: IPython's, with no history file, and errors sent to the terminal."""

import logging
import os
import sys
from functools import cache, partial
from typing import Any

sys.modules["debugpy"] = None  # type: ignore[assignment]  # pages have no use for a debugger

import ipywidgets  # noqa: E402
from ipykernel.kernelapp import IPKernelApp  # noqa: E402
from IPython.core.interactiveshell import InteractiveShell  # noqa: E402

from blufflab.server.visit import VARIABLE, Visit  # noqa: E402
from sessions.store.log import Log  # noqa: E402
from widgets.core.stage import Stage  # noqa: E402

_OPTIONS = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.capture_fd_output=False",
    "--IPKernelApp.log_level=ERROR",
]


def _report_failure(notebook: str, result: Any) -> None:
    if result and (error := result.error_before_exec or result.error_in_exec):
        logging.getLogger("blufflab").error("A cell of %s.ipynb failed", notebook, exc_info=error)


def run(arguments: list[str]) -> None:
    logger = logging.getLogger("blufflab")
    logger.addHandler(logging.StreamHandler(sys.__stderr__))
    logger.propagate = False
    visit = Visit.from_text(os.environ[VARIABLE])
    visitor = cache(lambda: visit.visitor(Log()))
    Stage.of_kernel = Stage(visitor, served=True, for_a_guest=not visit.is_host, link=visit.link)
    Stage.of_kernel.speak(visit.pages_language)
    app = IPKernelApp.instance(parent_handle=int(os.environ.get("JPY_PARENT_PID", "0")))
    app.initialize([*arguments, *_OPTIONS])
    ipywidgets.register_comm_target()  # it was imported before there was a kernel to register with
    report = partial(_report_failure, visit.notebook)
    InteractiveShell.instance().events.register("post_run_cell", report)
    app.start()


if __name__ == "__main__":
    run(sys.argv[1:])
