"""The stylesheet and script that every screen uses, each joined from its source files."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_STATIC = Path(__file__).parent.parent / "static"


@cache
def stylesheet() -> str:
    theme_first = sorted(_STATIC.glob("*.css"), key=lambda path: (path.stem != "theme", path))
    return "\n".join(path.read_text(encoding="utf-8") for path in theme_first)


@cache
def screen_script() -> str:
    """Defines ``render``, which shows a screen."""
    parts = (
        "vendor/idiomorph-0.8.0/idiomorph.js",
        *("words.js", "voice.js", "announcing.js"),
        *("redraw.js", "taps.js", "drafts.js", "address.js", "screen.js"),
    )
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in parts)


def widget_module() -> str:
    return screen_script() + "\nexport default { render };\n"


def plotly_script() -> Path:
    """The copy of plotly.js inside the plotly package, found without importing that."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Charts need the plotly package.")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
