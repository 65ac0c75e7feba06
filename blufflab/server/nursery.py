"""The warm parent: it imports everything once, then forks a kernel for each line of input.

It must stay single-threaded, and hold no socket, database or seeded random generator.
"""

import gc
import json
import os
import signal
import sys
import traceback
from importlib import import_module

from blufflab.server import kernel
from engine.hands.counting import value_counts
from engine.liars.claims import all_claims
from widgets.core.panel import templates

_WARM_MODULES = (
    "widgets",
    "ipykernel.ipkernel",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.magics",
    "IPython.extensions.storemagic",
    "psutil",
)


def _warm_up() -> None:
    for module in _WARM_MODULES:
        import_module(module)
    for name in templates().list_templates(extensions=["html"]):
        templates().get_template(name)
    all_claims(2)
    value_counts(0)
    value_counts(2)
    gc.freeze()  # or collecting would copy the shared pages into every child


def _become_kernel(arguments: list[str], env: dict[str, str], cwd: str) -> None:
    if sys.platform == "linux":
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.chdir(cwd)
    os.environ.update(env, JPY_PARENT_PID=str(os.getppid()))
    kernel.run(arguments)


def main() -> None:
    if sys.platform != "linux":
        sys.exit("Kernels are forked only on Linux.")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system reaps finished kernels
    _warm_up()
    print("ready", flush=True)
    for line in sys.stdin:  # ends with the server, and the kernels then see their parent go
        if pid := os.fork():
            print(pid, flush=True)
            continue
        try:
            _become_kernel(**json.loads(line))
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(0)


if __name__ == "__main__":
    main()
