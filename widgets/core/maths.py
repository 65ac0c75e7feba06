"""LaTeX as MathML, which browsers draw by themselves and so offline."""

import html
import re
from xml.etree.ElementTree import tostring

from markupsafe import Markup

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]+?)(?<=\S)\$(?!\d)", re.DOTALL)
"""As in Pandoc, so that "$5 or $10" stays as it is."""


def formula(latex: str, *, block: bool = False) -> Markup:
    """One that cannot be read is shown as it was typed."""
    from latex2mathml.converter import convert_to_element  # its table of symbols is slow to load

    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # it has a class for each fault, and no common one
        return Markup("<code>{}</code>").format(latex)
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
