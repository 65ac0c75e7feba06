"""A served page shows what plain Voila shows, with no network."""

import pytest
from playwright.sync_api import expect

from tests.blufflab.support import tagged, write_notebook
from tests.browser.support import check_page, fits, see, tap
from tests.serving import Kit

FRAME = "import pandas\nhands = pandas.DataFrame({'hand': ['pair', 'flush'], 'count': [42, 2]})"
NOTEBOOKS = {
    "containers": [
        "import ipywidgets as w, widgets",
        """w.Tab(
            [widgets.question("How many aces?", answer=4), widgets.question("How many pairs?")],
            titles=["Easier", "Harder"],
        )""",
        "w.Accordion([w.Label('Hearts'), w.Label('Clubs')], titles=['Red', 'Black'])",
        "w.Stack([w.Label('On top'), w.Label('Beneath')], selected_index=0)",
        "w.Button(description='Deal', icon='check', button_style='danger')",
        *["with w.Output(): display(1); display(2)"] * 30,  # each can lose Voila a reply
        "1 / 0",
        "print('Below the fault')",
    ],
    "figures": [
        f"{FRAME}\nhands",
        "pandas.DataFrame([range(1000, 1020)])",
        "import plotly.express as px\npx.histogram(hands, x='hand')",
        "hands.plot.bar(figsize=(12, 2));",
    ],
}
WAITS = (
    "import pathlib, time\nwhile not pathlib.Path({!r}).exists(): time.sleep(0.02)\nprint('Done')"
)


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for name, cells in NOTEBOOKS.items():
        write_notebook(folder, f"lessons/{name}", *cells)
    return folder


@pytest.fixture(scope="module")
def kit(browser, notebooks, tmp_path_factory):
    with Kit(tmp_path_factory.mktemp("data"), "--notebooks", notebooks) as running:
        yield running


def requests_of(page):
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    return urls


def test_containers_show_only_the_chosen_child_and_a_fault_hides_nothing(kit, device):
    page = device(kit, host=True)
    urls = requests_of(page)
    page.goto("/lessons/containers")
    for shown in ("How many aces?", "On top", "Below the fault", "because it imports ipywidgets"):
        see(page, shown)
    for hidden in ("How many pairs?", "Hearts", "Clubs", "Beneath"):
        expect(page.get_by_text(hidden)).to_be_hidden()
    page.get_by_text("Harder").click()
    page.get_by_text("Black").click()
    see(page, "How many pairs?")
    see(page, "Clubs")
    expect(page.get_by_text("How many aces?")).to_be_hidden()
    button = page.get_by_role("button", name="Deal")
    expect(button).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.wait_for_function(
        "[...document.fonts].some((f) => f.family.includes('Awesome') && f.status === 'loaded')"
    )
    assert not any("plotly" in url for url in urls)


def test_plotly_matplotlib_and_pandas_are_drawn_within_a_phones_width(kit, device):
    page = device(kit, offline=True)
    page.goto("/lessons/figures")
    expect(page.locator(".js-plotly-plot .bars .point")).to_have_count(2)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.get_by_role("cell", name="flush")).to_have_css("text-align", "right")
    assert fits(page)


@pytest.mark.parametrize("imports", ["widgets", "widgets, IPython"], ids=["light", "real"])
def test_a_slow_cell_shows_that_it_is_working_and_its_code_unfolds(
    kit, notebooks, device, tmp_path, imports
):
    above = tagged(f"import {imports}\nprint(1 < 2)\nwidgets.hand_picker()", "unfold")
    write_notebook(notebooks, "lessons/slow", above, WAITS.format(str(tmp_path / "go")))
    page = device(kit, host=True)
    urls = requests_of(page)
    page.goto("/lessons/slow", wait_until="commit")
    expect(page.get_by_text("True", exact=True)).to_be_visible()
    see(page, "Working…")
    if "IPython" not in imports:
        see(page, "Pick five")
    (tmp_path / "go").touch()
    see(page, "Done")
    expect(page.get_by_text("Working…")).to_have_count(0)
    tap(page, "ace of spades")
    expect(page.get_by_text("print(1 < 2)")).to_be_hidden()
    page.get_by_text("Show the code").click()
    see(page, "print(1 < 2)")
    check_page(page)
    assert not any("/voila/static" in url for url in urls)
