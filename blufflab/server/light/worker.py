"""A process of light kernels. It takes orders from the server on its input, and ends with that."""

import gc
import logging
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from blufflab.server.light.kernel import LightKernel, host_widgets
from blufflab.server.light.watcher import Watcher
from engine.hands.counting import value_counts
from engine.liars.claims import all_claims
from sessions.store.log import Log
from widgets.core.panel import templates

_SWITCH_SECONDS = 0.0002
"""Each query gives up the interpreter, and must not wait the usual 5 ms to have it back."""


def _warm_up() -> None:
    """Build now what a first page or a first move would wait for."""
    for name in templates().list_templates(extensions=["html"]):
        templates().get_template(name)
    for jokers in range(3):
        all_claims(jokers)
        value_counts(jokers)
    gc.freeze()


def _serve(orders: BinaryIO, answers: BinaryIO) -> None:
    one_at_a_time = threading.Lock()

    def post(*message: Any) -> None:
        with one_at_a_time, suppress(OSError):  # the server has gone, and the input will say so
            answers.write(pickle.dumps(message))
            answers.flush()

    kernels: dict[str, LightKernel] = {}
    watcher = Watcher(Log())

    def wrote() -> None:
        watcher.look_now()
        post()

    post()  # ready
    while True:
        match pickle.load(orders):
            case "start", name, visit, placed:
                kernels[name] = LightKernel(visit, placed, partial(post, name), wrote)
                watcher.add(name, kernels[name])
            case "tell", name, *message:
                kernels[name].receive(*message)
            case ("look",):
                watcher.look_now()
            case "end", name:
                watcher.remove(name)
                kernels.pop(name).end()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed is taken for an answer
    logging.getLogger("blufflab").addHandler(logging.StreamHandler())
    sys.setswitchinterval(_SWITCH_SECONDS)
    host_widgets()
    if not os.environ.get("BLUFFLAB_LAZY"):  # for the tests, which start a hundred servers
        _warm_up()
    with suppress(EOFError, pickle.UnpicklingError):
        _serve(sys.stdin.buffer, answers)
    os._exit(0)  # without waiting for a page that is stuck


if __name__ == "__main__":
    main()
