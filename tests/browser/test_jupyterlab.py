import json
import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.support import play_to_the_end, see, tap
from tests.serving import until


@pytest.fixture
def lab(browser, tmp_path):
    homes = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(tmp_path / name) for name in homes}
    folder, data = tmp_path / "my notebooks", tmp_path / "data"
    command = [sys.executable, "-m", "blufflab", "lab", folder, "--data", data]
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR"]
    options += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    with psutil.Popen([*command, *options], env=env, stdout=subprocess.DEVNULL) as process:
        try:
            runtime = tmp_path / homes[0]
            text = until(lambda: "".join(p.read_text() for p in runtime.glob("jpserver-*.json")))
            info = json.loads(text)
            yield SimpleNamespace(url=info["url"], token=info["token"], folder=folder, data=data)
        finally:
            process.terminate()


def run_notebook(page, lab, name):
    page.goto(f"/lab/tree/{name}.ipynb?reset&token={lab.token}")
    page.wait_for_function(
        """(path) => {
          const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
          return context?.path === path && context.session?.kernel?.status === "idle";
        }""",
        arg=f"{name}.ipynb",
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def test_a_deal_and_its_dashboard_in_jupyterlab(lab, device):
    page = device(lab, width=1366)
    run_notebook(page, lab, "play/trinity")
    tap(page, "Fewer bots")
    tap(page, "Deal", exact=True)
    see(page, "Tap cards for your bet pile")
    play_to_the_end(page)
    run_notebook(page, lab, "host/dashboard")
    expect(page.locator("[data-figure] .main-svg").first).to_be_visible()
