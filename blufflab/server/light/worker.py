"""A process of light kernels. It takes orders from the server on its input, and ends with that."""

import gc
import importlib
import logging
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from blufflab.runner.missing import refuse
from blufflab.server.light.kernel import LightKernel
from blufflab.server.light.watcher import Watcher
from engine.hands.counting import value_counts
from engine.languages.catalogues import LANGUAGES
from engine.liars.claims import all_claims
from sessions.store.database import StorageError
from sessions.store.log import Log
from widgets.core.cells import CellStdout
from widgets.core.panel import templates

_SWITCH_SECONDS = 0.0002
"""Each query gives up the interpreter, and must not wait the usual 5 ms to have it back."""


def _prepare_games() -> None:
    """Build now what a first page or a first move would wait for."""
    for name in templates().list_templates(extensions=["html"]):
        templates().get_template(name)
    for jokers in range(3):
        all_claims(jokers)
        value_counts(jokers)
    for language in LANGUAGES.values():
        language.messages.info()
        language.number(0)


def _prepare_analysis() -> None:
    """Load what a dashboard would wait for. Nothing is known of a visit."""
    for piece in ("chart", "debrief", "deal_list", "report", "studies", "comments"):
        importlib.import_module(f"widgets.dashboards.{piece}")
    for name in templates().list_templates(filter_func=_is_for_analysis):
        templates().get_template(name)
    with suppress(StorageError), Log() as log:  # a visit will say what is wrong
        importlib.import_module("widgets.dashboards.loading").frames_in(log, None)


def _is_for_analysis(template: str) -> bool:
    return template.startswith(("core/", "dashboards/")) and template.endswith(".html")


_PREPARATIONS = {"games": _prepare_games, "analysis": _prepare_analysis}


class _NoMatplotlib:
    """Its figures are shared by all of a process. pandas loads it for ``frame.plot()``."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "matplotlib":
            refuse("Matplotlib")


def _serve(orders: BinaryIO, answers: BinaryIO) -> None:
    one_at_a_time = threading.Lock()

    def answer(*message: Any) -> None:
        with one_at_a_time, suppress(OSError):  # the server has gone, and the input will say so
            answers.write(pickle.dumps(message))
            answers.flush()

    kernels: dict[str, LightKernel] = {}
    watcher = Watcher()

    def tell_server(name: str, kind: str, *details: object) -> None:
        answer(kind, name, *details)

    def wrote() -> None:
        watcher.look_now()
        answer("wrote")

    answer("ready")
    while True:
        match pickle.load(orders):
            case "start", name, visit, cells:
                kernels[name] = LightKernel(visit, cells, partial(tell_server, name), wrote)
                watcher.add(name, kernels[name])
            case "tell", name, *message:
                kernels[name].receive(*message)
            case ("look",):
                watcher.look_now()
            case "end", name:
                watcher.remove(name)
                kernels.pop(name).end()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """So that no cell's ``input`` takes an order, and nothing printed is taken for an answer."""
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = CellStdout(sys.stderr)
    return orders, answers


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    pipes = _take_pipes()
    logging.getLogger("blufflab").addHandler(logging.StreamHandler())
    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.meta_path.insert(0, _NoMatplotlib())
    for name in sys.argv[1:]:
        _PREPARATIONS[name]()
    gc.freeze()
    with suppress(EOFError, pickle.UnpicklingError):
        _serve(*pipes)
    os._exit(0)  # without waiting for a page that is stuck


if __name__ == "__main__":
    main()
