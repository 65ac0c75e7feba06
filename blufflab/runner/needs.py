"""What a notebook's code needs, as far as can be told without running it."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator

_KIT = {"engine", "sessions", "playtests", "widgets"}
_SHAREABLE = {
    *_KIT,
    *sys.stdlib_module_names,
    "markupsafe",
    "traitlets",
    "numpy",
    "pandas",
    "scipy",
}
_JUPYTERS_OWN = {"IPython", "anywidget", "ipywidgets", "matplotlib"}
_OUTLIVE_THEIR_PAGE = {"asyncio", "concurrent", "multiprocessing", "signal", "threading"}
_LONG_JOBS = {"import_export", "rules_lab", "rules_search"}
"""Widgets that compute for minutes, or take much memory, which ends only with their process."""
_ANALYSIS = {"pandas", "playtests", "chart", "debrief", "filters", "replay"}
_SETTERS = {"seed", "set_option", "set_printoptions", "chdir"}
_FOR_IPYTHON = re.compile(r"^[%!?]|= *[%!]|\?$")


class Code:
    def __init__(self, sources: Iterable[str]) -> None:
        self.not_python: str | None = None
        """The first line that Python cannot read: a typo, or something for IPython."""
        self._for_ipython: str | None = None
        self._nodes: list[ast.AST] = []
        for source in sources:
            try:
                self._nodes += ast.walk(ast.parse(source))
            except SyntaxError as error:
                line = (error.text or "").strip()
                self.not_python = self.not_python or line
                if _FOR_IPYTHON.search(line):
                    self._for_ipython = self._for_ipython or line
        self.imports = set(self._packages())
        self._words = set(self._names())

    @property
    def analyses(self) -> bool:
        """Whether it will load pandas."""
        return not _ANALYSIS.isdisjoint(self.imports | self._words)

    @property
    def may_need_extensions(self) -> bool:
        """Whether it may show something that an extension of JupyterLab draws, as Plotly's does."""
        is_understood = self.not_python is None and self.imports <= _SHAREABLE | _JUPYTERS_OWN
        texts = (node.value for node in self._nodes if isinstance(node, ast.Constant))
        return not is_understood or "plotly" in texts or "dashboard" in self._words

    def why_a_real_kernel(self) -> str | None:
        """None if its visitors can share a process."""
        if self._for_ipython:
            return f"“{self._for_ipython}” needs IPython"
        if "get_ipython" in self._words or any(isinstance(n, ast.Await) for n in self._nodes):
            return "it needs IPython"
        if heavy := (self.imports - _SHAREABLE) | (self.imports & _OUTLIVE_THEIR_PAGE):
            return f"it imports {min(heavy)}"
        if any(isinstance(node, ast.Attribute) and node.attr == "plot" for node in self._nodes):
            return "it uses Matplotlib"
        if "dashboard" in self._words:
            return "dashboard() is made of ipywidgets"
        if jobs := self._words & _LONG_JOBS:
            return f"{min(jobs)}() computes for a long time"
        if change := next(self._changes_to_libraries(), None):
            return f"“{ast.unparse(change)}” would change a library for every visitor"
        return None

    def _packages(self) -> Iterator[str]:
        for node in self._nodes:
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield (node.module or ".").partition(".")[0]

    def _names(self) -> Iterator[str]:
        for node in self._nodes:
            match node:
                case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name):
                    yield name

    def _changes_to_libraries(self) -> Iterator[ast.AST]:
        """Such as ``random.seed(1)``, or ``trinity.BOTS["mine"] = bot``."""
        aliases = (node for node in self._nodes if isinstance(node, ast.alias))
        imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        for node in self._nodes:
            match node:
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _SETTERS:
                    if _first_name(node.func) in imported:
                        yield node
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    if _first_name(node) in imported:
                        yield node


def _first_name(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
