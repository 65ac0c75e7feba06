"""LaTeX on a served page: in its prose, and in what its cells display."""

from voila.exporter import VoilaMarkdownRenderer

from widgets.core.maths import formula


class MathsRenderer(VoilaMarkdownRenderer):  # type: ignore[misc]
    def inline_math(self, body: str) -> str:
        is_prices = body != body.strip()
        return str(super().inline_math(body) if is_prices else formula(body))

    def block_math(self, body: str) -> str:
        return str(formula(body, block=True))

    def multiline_math(self, text: str) -> str:
        return self.block_math(text.strip().strip("$"))

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")
