"""LaTeX as MathML, which browsers draw by themselves and so offline."""

import html
import re
from xml.etree.ElementTree import tostring

from markupsafe import Markup

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]+?)(?<=\S)\$(?!\d)", re.DOTALL)
"""As in Pandoc, so that "$5 or $10" stays as it is."""
LONGEST_FORMULA = 4000
_MULTIPLIES = re.compile(
    r"\\(?:newcommand|newenvironment|def|DeclareMathOperator|sideset)(?![a-z])"
)
"""The commands that copy what they are given. Nested, a few of them would fill all memory."""


def formula(latex: str, *, block: bool = False) -> Markup:
    """One that cannot be read, or not at a cost in step with its length, is shown as typed."""
    from latex2mathml.converter import convert_to_element  # its table of symbols is slow to load

    as_typed = Markup("<code>{}</code>").format(latex)
    if len(latex) > LONGEST_FORMULA or _MULTIPLIES.search(latex):
        return as_typed
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # it has a class for each fault, and no common one
        return as_typed
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        for name in ("href", "style", "class", "id"):
            element.attrib.pop(name, None)
    return Markup(tostring(math, encoding="unicode", short_empty_elements=False))


def with_maths(text: str) -> Markup:
    """Plain text, with what is between dollar signs typeset."""
    parts = _FORMULA.split(text)
    return Markup("").join(
        formula(part, block=place % 3 == 1) if place % 3 else part
        for place, part in enumerate(parts)
        if part
    )
