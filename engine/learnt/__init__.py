"""Tables that the bots have learnt. ``python -m tools.training`` makes each again."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> Any:
    return json.loads((files(__name__) / f"{name}.json").read_bytes())
