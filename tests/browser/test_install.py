"""The kit as a stranger installs it. This needs the network: python3 start.py test -m install"""

import subprocess
import sys
from pathlib import Path

import pytest

from blufflab import library
from tests.browser.support import follow, run_notebook, running_lab, see, see_a_chart, tap, visit
from tests.serving import Kit, file_server

ROOT = Path(__file__).parents[2]


@pytest.mark.install
def test_a_wheel_from_a_git_url_serves_builds_a_site_and_opens_in_jupyterlab(
    tmp_path, device, pyodide, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("BLUFFLAB_LAZY")
    monkeypatch.chdir(tmp_path)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", f"git+{ROOT.as_uri()}"], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "fresh one"], check=True)
    python = tmp_path / "fresh one" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    wheel = next(tmp_path.glob("blufflab-*.whl"))
    # As in start.py: uv is far quicker, but only pip knows any mirror that it was given.
    uv = [sys.executable, "-m", "uv", "--quiet", "pip", "install", "--python", python, wheel]
    if subprocess.run(uv).returncode:
        subprocess.run([*pip, "--python", python, "install", "--no-compile", wheel], check=True)
    command = [python.with_name("blufflab")]

    with Kit(tmp_path / "data", command=command) as kit:
        page = device(kit, host=True)
        visit(page, "/")
        assert (
            page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(247, 244, 236)"
        )
        follow(page, "Open the dashboard")
        tap(page, "Show me with made-up data")
        see_a_chart(page)
    options = ["--runtime", pyodide, "--data", tmp_path / "data"]
    subprocess.run([*command, "site", "public", *options], check=True)
    with file_server(tmp_path / "public") as server:
        page = device(server)
        visit(page, "/play/liars/")
        tap(page, "Deal", exact=True)
        page.locator(".bl-game").wait_for()
        page.close()
    with running_lab(tmp_path, command) as lab:
        assert (
            library.notebooks_in(lab.folder).keys()
            == library.notebooks_in(ROOT / "notebooks").keys()
        )
        page = device(lab, width=1366)
        run_notebook(page, lab, "play/liars")
        see(page, "Who is playing?")
