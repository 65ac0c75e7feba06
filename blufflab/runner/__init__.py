"""Running a notebook's page without Jupyter, in a light kernel or in a site's browser."""

import os
from pathlib import Path

STAND_INS = Path(__file__).with_name("stand_ins")
"""Take the place of ipywidgets and anywidget, which would load all of IPython."""


def environment() -> dict[str, str]:
    """For a Python process that is to import the stand-ins."""
    paths = filter(None, [str(STAND_INS), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
