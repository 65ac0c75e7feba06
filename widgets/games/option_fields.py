"""Reading rule options from the fields that ``option_fields.html`` draws for them."""

from collections.abc import Mapping
from typing import Any

from engine.options import Option, Whole
from widgets.core.panel import Form


def chosen_options(form: Form, options: Mapping[str, Option]) -> dict[str, Any]:
    """From the ``usual`` macro's lists. An option that the form lacks is left out."""
    return {name: _chosen(form, name, each) for name, each in options.items() if form.text(name)}


def typed_option(form: Form, name: str, option: Option) -> Any:
    """From the ``field`` macro. An error names the option by its label."""
    if option.control == "tick":
        return form.flag(name)
    if option.control == "text":
        return option.checked(f"“{option.label}”", form.text(name))
    if not isinstance(option, Whole):
        return _chosen(form, name, option)
    if option.none_means and not form.text(name):
        return None
    return option.checked(f"“{option.label}”", form.whole(name, f"“{option.label}”"))


def _chosen(form: Form, name: str, option: Option) -> Any:
    values = {str(value): value for value in option.usual_values}
    if isinstance(option, Whole) and form.text(name) not in values:  # a notebook gave it
        return typed_option(form, name, option)
    return values[form.choice(name, values)]
