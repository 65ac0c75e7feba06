"""As much of ipywidgets as a screen uses, for a page that has no Jupyter."""

from blufflab.runner.missing import refuse


class ValueWidget:
    pass


def __getattr__(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    refuse("ipywidgets")
