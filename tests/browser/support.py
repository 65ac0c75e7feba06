import json
import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.serving import until

READY = """() => {
  const count = (selector) => document.querySelectorAll(selector).length;
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const loaded = document.readyState === "complete" && !config.proseOnly;
  const ranAll = !count("[data-waiting], [data-cell] > .bl:not([data-ready])");
  const byKernel = ".bl-output:not([data-cell])";
  return loaded && ranAll && count(byKernel) === count(`${byKernel} .bl[data-ready]`);
}"""


def visit(page, url):
    page.goto(url)
    page.wait_for_function(READY)


def follow(page, name, exact=False):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=exact).first.click()
    page.wait_for_function(READY)


def settle(page):
    """Wait until the kernel has answered every tap."""
    expect(page.locator('.bl[aria-busy="true"]')).to_have_count(0)


def tap(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact, disabled=False).first.click()
    settle(page)


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


def see(page, text):
    # JupyterLab repeats each heading in a table of contents that is hidden.
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def go_to(page, place, name):
    """By the Playtest menu, where a narrow page shows a place's pages once it is tapped."""
    menu = page.locator(".bl-places")
    if not menu.get_by_role("link", name=name, exact=True).count():
        menu.locator("summary", has_text=place).click()
    follow(page, name, exact=True)


def see_a_chart(page):
    """From the debrief, which has none."""
    go_to(page, "Results", "Timing")
    expect(page.locator(".bl-chart .bl-track").first).to_be_visible()


def fits(page):
    """Whether the page needs no sideways scrolling."""
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def check_page(page):
    """It fits its width, and axe-core finds nothing serious."""
    assert fits(page)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"][:200]) for each in serious] == []


def download(page, button):
    with page.expect_download() as saving:
        tap(page, button)
    return saving.value.path()


TURN = ".bl-hand [data-focus], .bl-hand .bl-wagers, .bl-hand [data-key^=hand], .bl-cover button"


def take_turn(page):
    """Make one simple move in either game. False once the deal or game is over."""
    page.locator(TURN).first.wait_for()
    turn = page.locator(".bl-game").get_attribute("data-turn")
    offered = " ".join(page.locator(".bl-game button[data-do]").all_inner_texts())
    if "Next deal" in offered or "Play again" in offered:
        return False
    if "show my turn" in offered:
        tap(page, "show my turn")
        return True
    if "Next round" in offered:
        tap(page, "Next round")
        return True
    if "Liar!" in offered:
        lowest = page.locator(".bl-claim").inner_text() == "A pair"
        tap(page, "Accept" if lowest else "Liar!")
    elif "Keep all five" in offered:
        click(page, ".bl-choosable button")
        tap(page, "Swap 1 card")
    elif page.get_by_text("Make a higher claim").count():
        click(page, ".bl-kinds button[data-do] >> nth=-1")
        click(page, ".bl-keys button[data-do] >> nth=-1")
    elif "Straight flush" in offered:
        tap(page, "Pair", exact=True)
        tap(page, "Claim a pair")
    elif "Fold" in offered:
        tap(page, "Check" if "Check" in offered else "Call")
    elif page.locator("button.bl-pile[data-do]").count():
        click(page, "button.bl-pile[data-do]")
    else:
        if page.locator(".bl-choosable button").count():
            click(page, ".bl-choosable button")
        click(page, ".bl-hand .bl-main[data-do]")
        if page.get_by_text("on whom?").count():
            click(page, "[data-key^=targets] button[data-do]")
    expect(page.locator(".bl-game")).not_to_have_attribute("data-turn", turn)
    return True


def play_to_the_end(page):
    for _ in range(300):
        if not take_turn(page):
            return
    raise AssertionError("the game did not end")


def make_room(host, kind):
    visit(host, "/rooms")
    host.get_by_label("It is for").select_option(kind)
    tap(host, "Make the room")
    return host.locator(".bl-room-code").inner_text()


@contextmanager
def running_lab(scratch, command=(sys.executable, "-m", "blufflab")):
    homes = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(scratch / name) for name in homes}
    folder, data = scratch / "my notebooks", scratch / "data"
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR"]
    options += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    command = [*command, "lab", folder, "--data", data, *options]
    with psutil.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            runtime = scratch / homes[0]
            text = until(
                lambda: "".join(p.read_text() for p in runtime.glob("jpserver-*.json")), 120
            )
            info = json.loads(text)
            yield SimpleNamespace(url=info["url"], token=info["token"], folder=folder, data=data)
        finally:
            process.terminate()


def open_notebook(page, lab, name):
    page.goto(f"/lab/tree/{name}.ipynb?reset&token={lab.token}")
    page.wait_for_function(
        """(path) => {
          const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
          return context?.path === path && context.session?.kernel?.status === "idle";
        }""",
        arg=f"{name}.ipynb",
    )


def run_notebook(page, lab, name):
    open_notebook(page, lab, name)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
