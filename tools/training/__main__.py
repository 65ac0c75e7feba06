"""Learn a stored table again: python -m tools.training NAME… [--check]"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from engine import learnt
from tools.training import betting, cards, claims

LEARNERS: dict[str, Callable[[], dict[str, Any]]] = {
    **{name: partial(cards.learn, name, *schedule) for name, schedule in cards.SCHEDULES.items()},
    "trinity-betting": betting.learn,
    "liars": claims.learn,
}
"""In order: the betting is learnt for the stored card play."""


def as_text(table: dict[str, Any]) -> str:
    """One entry a line."""
    lines = (f"{json.dumps(k)}:{json.dumps(v, separators=(',', ':'))}" for k, v in table.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(LEARNERS))] = None,
    check: Annotated[bool, typer.Option("--check", help="Compare, and write nothing.")] = False,
) -> None:
    """Learn the strong bots' tables from fixed seeds; by default, all of them."""
    if unknown := set(names or ()) - set(LEARNERS):
        raise typer.BadParameter(f"There is no table {min(unknown)!r}: {', '.join(LEARNERS)}.")
    for name in (each for each in LEARNERS if not names or each in names):
        table = LEARNERS[name]()
        if not check:
            Path(learnt.__file__).with_name(f"{name}.json").write_text(as_text(table), "ascii")
            learnt.table.cache_clear()
        elif table != learnt.table(name):
            raise SystemExit(f"{name} differs from the stored table.")
        print(f"{name} {'matches the stored table' if check else 'is stored'}.", flush=True)


if __name__ == "__main__":
    typer.run(main)
