"""A branch that no test draws must still find its macros."""

import pytest
from jinja2 import meta, nodes

from widgets.core.panel import templates


def parsed(name):
    return templates().parse(templates().loader.get_source(templates(), name)[0])


@pytest.mark.parametrize("name", templates().list_templates(extensions=["html"]))
def test_a_template_imports_the_macros_that_it_calls(name):
    tree = parsed(name)
    imported = {each.target for each in tree.find_all(nodes.Import)}
    called = (call.node for call in tree.find_all(nodes.Call))
    owners = {each.node.name for each in called if is_of_a_name(each)}
    stored = {each.name for each in tree.find_all(nodes.Name) if each.ctx != "load"}
    given = {"me", "view", "pages", *imported, *stored}
    assert owners & meta.find_undeclared_variables(tree) <= given


def is_of_a_name(node):
    return isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name)
