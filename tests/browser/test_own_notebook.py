"""A teacher's own lesson: LaTeX, a question, and what their widgets print."""

import nbformat
from playwright.sync_api import expect

from blufflab import library
from tests.browser.support import see, tap
from tests.serving import Kit

CELLS = [
    "import widgets\nwidgets.question(r'What is $\\binom{4}{2}$?', answer=6, why='Six pairs.')",
    "from IPython.display import Math\nMath(r'\\sqrt{52}')",
    """from ipywidgets import interact
@interact(draws=(0, 3))
def show(draws=2):
    print("One in", 48 // draws)""",
    """import ipywidgets
button = ipywidgets.Button(description="Peek")
button.on_click(lambda _: print("a hidden card"))
button""",
    "int('a typo')",
]


def test_a_teachers_own_lesson_is_typeset_marked_and_printed_offline(tmp_path, device, capfd):
    library.copy_to(tmp_path / "notebooks")
    cells = [nbformat.v4.new_markdown_cell(r"Half is $\frac{1}{2}$.")]
    cells += map(nbformat.v4.new_code_cell, CELLS)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "notebooks/lessons/mine.ipynb")
    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        page, frames, failed = device(kit), [], []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.on("response", lambda response: response.ok or failed.append(response.url))
        page.goto("/lessons/mine")
        expect(page.locator(".bl-prose mfrac")).to_be_visible()
        expect(page.locator(".bl-prompt math")).to_be_visible()
        expect(page.locator(".bl-output mjx-msqrt")).to_be_visible()
        see(page, "One in 24")
        page.get_by_role("button", name="Peek").click()
        slider = page.get_by_role("slider")
        slider.press("ArrowLeft")
        see(page, "One in 48")
        slider.press("ArrowLeft")
        see(page, "This part cannot be shown")
        heard = page.content() + "".join(map(str, frames))
        assert not any(text in heard for text in ("ZeroDivision", "a hidden card", "Six pairs"))
        assert "a typo" not in heard
        assert "a typo" in capfd.readouterr().err
        page.get_by_label("Your answer").fill("6")
        tap(page, "Answer")
        see(page, "Right. Six pairs.")
        assert not [url for url in failed if url.endswith(".woff")]
