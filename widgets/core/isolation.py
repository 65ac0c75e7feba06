"""Running notebooks in a Python of their own, since anyone's may hang, crash or keep state."""

import faulthandler
import os
import pickle
import pkgutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

_PACKAGES = Path(__file__).parents[2]
_THE_END = StopIteration


def in_new_python(
    function: str,
    *arguments: object,
    seconds: float,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Any]:
    """What ``"module:function"`` returns or, if it is a generator, each thing that it yields.

    Raises ``TimeoutError`` after so many ``seconds``, and ``ChildProcessError`` if it fails. The
    ``environment`` is by default this one's without ``PYTHONPATH``, which may hold stand-ins.
    """
    paths = [environment.get("PYTHONPATH", "")] if environment else []
    python_path = os.pathsep.join(filter(None, [*paths, str(_PACKAGES)]))
    began = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-c", f"from {__name__} import _main; _main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder or _PACKAGES,
        env={**(environment or os.environ), "PYTHONPATH": python_path},
    ) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(OSError), process.stdin:  # it may have failed to start
            pickle.dump((function, arguments, seconds), process.stdin)
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                result = pickle.load(process.stdout)
                if result is _THE_END:
                    return
                yield result
    if time.monotonic() - began >= seconds:
        raise TimeoutError(f"{function} was still running after {seconds:g} seconds.")
    raise ChildProcessError(f"{function} stopped, with the exit code {process.returncode}.")


def _main() -> None:
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # so that printing cannot garble the results
    function, arguments, seconds = pickle.load(sys.stdin.buffer)
    # It ends by itself, even in an endless loop that has outlived its parent.
    faulthandler.dump_traceback_later(seconds, exit=True)
    returned = pkgutil.resolve_name(function)(*arguments)
    for each in chain(returned if isinstance(returned, Iterator) else [returned], [_THE_END]):
        pickle.dump(each, results)
        results.flush()
    os._exit(0)  # without waiting for any thread that a notebook left running
