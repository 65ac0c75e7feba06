"""Two teachers and their students on a real JupyterHub: python -m tests.platforms.hub DIR

It needs Linux, root (each user gets a Unix user id), a Python that every user may read, the extra
"hub", the package jupyterhub, and npm's configurable-http-proxy on the PATH. DIR is a new folder,
which gets the hub's files and screenshots. With --subdomains, each user has an origin of their own.
"""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect, sync_playwright

from blufflab import library, policy
from tests.browser.conftest import find_browser
from tests.browser.support import READY, check_page, download, see, take_turn, tap, visit
from tests.serving import is_gone, until
from widgets.core.pages import route_of

SAMS_USER_ID = 61003
IS_FLUSH = """
def is_flush(hand):
    return len({card.suit for card in hand}) == 1
def is_straight(hand):
    return False
check(is_flush)
check(is_straight)"""
IS_DRAWN = """() => {
  const outputs = [...document.querySelectorAll(".bl-output:not([data-cell])")];
  const isWaiting = document.querySelector("[data-waiting], .bl-output > .bl:not([data-ready])");
  return !isWaiting && outputs.every((output) => output.querySelector(":not(script)"));
}"""
TRY_TO_OPEN = """
import socket, sys
for path in sys.argv[1:]:
    try:
        socket.socket(socket.AF_UNIX).connect(path) if path.endswith("socket") else open(path)
    except PermissionError:
        print("refused")"""


@contextmanager
def running_hub(folder, subdomains):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [str(probe.getsockname()[1]) for probe in probes]
    origin = f"http://{'hub.localhost' if subdomains else '127.0.0.1'}:{ports[0]}"
    env = {"HUB_PORTS": " ".join(ports), "HUB_SUBDOMAIN_HOST": origin if subdomains else ""}
    (folder / "homes").mkdir(parents=True)
    command = [sys.executable, "-m", "jupyterhub", "-f", Path(__file__).with_name("hub_config.py")]
    log = folder / "hub.log"
    with psutil.Popen(command, cwd=folder, env=os.environ | env, stderr=log.open("w")) as process:
        try:
            until(lambda: "JupyterHub is now running" in log.read_text(), 120)
            yield f"{origin}/school/", process
        finally:
            started = process.children(recursive=True)
            process.terminate()
            until(lambda: all(map(is_gone, started)))


class School:
    def __init__(self, browser, url, process, folder):
        self.browser, self.url, self.process, self.folder = browser, url, process, folder

    def device(self, width, **options):
        context = self.browser.new_context(viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(90_000)
        return context.new_page()

    def photograph(self, page, name):
        page.screenshot(path=self.folder / f"{name}.png", full_page=True)
        print("Saw", name, flush=True)

    def log_in(self, name):
        lab = self.device(1366)
        lab.goto(self.url)
        lab.get_by_label("Username").fill(name)
        lab.keyboard.press("Enter")
        lab.locator(".jp-LauncherCard", has_text="Bluff Lab").wait_for()
        return lab

    def processes_of(self, name):
        user_id = (self.folder / "homes" / name).stat().st_uid
        started = self.process.children(recursive=True)
        return [each for each in started if not is_gone(each) and each.uids().real == user_id]


def press_the_tile(lab):
    with lab.expect_popup() as opened:
        lab.locator(".jp-LauncherCard", has_text="Bluff Lab").click()
    opened.value.wait_for_url("**/blufflab/")
    opened.value.wait_for_function(READY)
    return opened.value


class Teacher:
    """One who has logged in and made a class, which one student has joined with no account."""

    def __init__(self, school, name, title):
        lab = school.log_in(name)
        school.photograph(lab, "launcher")
        self.name, self.title, self.page = name, title, press_the_tile(lab)
        lab.close()
        self.root = self.page.url
        self.server = self.root.removesuffix("blufflab/")
        self.class_root = f"{self.server}class/"
        visit(self.page, f"{self.root}rooms")
        self.page.get_by_label("It is for").select_option("class")
        self.page.get_by_label("Name").first.fill(title)
        tap(self.page, "Make the room")
        self.code = self.page.locator(".bl-room-code").inner_text()
        link = self.page.locator(".bl-address").get_attribute("href")
        assert link == f"{self.class_root}join?code={self.code}"
        self.student = school.device(390)
        visit(self.student, link)
        see(self.student, "You are")
        check_page(self.page)
        school.photograph(self.page, f"room-{name}")


def play_a_turn(school, teacher):
    tap(teacher.page, "Seat everyone")
    tap(teacher.page, "Start all tables")
    assert take_turn(teacher.student)
    school.photograph(teacher.student, "table")


def open_every_page(page, root, names):
    """No request of theirs fails, and no request or link leaves the prefix."""
    answers = []
    page.on("response", lambda answer: answers.append((answer.url, answer.status)))
    for name in names:
        page.goto(root + route_of(name)[1:])
        page.wait_for_function(IS_DRAWN)
        links = page.evaluate("[...document.links].map((link) => link.href)")
        here = [link for link in links if urlsplit(link).netloc == urlsplit(root).netloc]
        allowed = (root, root.replace("/blufflab/", "/class/"))
        assert [link for link in here if not link.startswith(allowed)] == [], name
    asked = [(url, status) for url, status in answers if url.startswith("http")]
    assert [(url, status) for url, status in asked if status >= 400 or root not in url] == []
    print("Opened", len(names), "pages under", root, flush=True)
    page.close()


def check_that_the_browser_is_kept_out(page, teacher):
    for path in ("blufflab/board", "lab", "api/contents", "files/marks.png", "voila/tree"):
        answer = page.goto(teacher.server + path)
        assert answer.status == 403 or "/hub/login" in page.url, (path, answer.status, page.url)
    assert page.goto(f"{teacher.server}voila/files/marks.png").status == 403
    key = "?key=anything"
    for path in ("board", "rooms", "host/data", "dashboard", key):
        answer = page.goto(teacher.class_root + path)
        assert answer.status == 403 or page.get_by_text("Join a game").is_visible(), path
        assert teacher.title not in page.content()


def check_that_the_machine_keeps_others_out(school, teacher):
    home, processes = school.folder / "homes" / teacher.name, school.processes_of(teacher.name)
    [kit] = [each for each in processes if "serve-in-jupyter" in each.cmdline()]
    assert kit.net_connections("inet") == []
    private = [word for word in kit.cmdline() if word.endswith("/socket")]
    private += [*home.glob(".local/share/blufflab/*"), home / "bluff-lab-notebooks" / "home.ipynb"]
    command = [sys.executable, "-c", TRY_TO_OPEN, *private]
    as_sam = {"user": SAMS_USER_ID, "group": SAMS_USER_ID, "extra_groups": []}
    tried = subprocess.run(command, capture_output=True, text=True, check=True, **as_sam)
    assert len(private) > 3
    assert tried.stdout.split() == ["refused"] * len(private)


def hand_in_code(school, lab, teacher):
    host = press_the_tile(lab)  # which gives a student copies of the notebooks
    server = host.url.removesuffix("blufflab/")
    visit(host, f"{server}blufflab/rooms")
    tap(host, "Make the room")
    see(host, "Only you can open this Jupyter server")
    school.photograph(host, "no-class-address")
    assert host.goto(f"{server}class/join").status == 404
    visit(host, f"{teacher.class_root}join?code={teacher.code}")
    own_code = host.locator(".bl-own-code").text_content()
    host.close()

    lab.goto(f"{server}lab/tree/bluff-lab-notebooks/code/1-hand-ranker.ipynb?reset")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    lab.wait_for_function(f"{kernel}?.status === 'idle'")
    lab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    lab.locator(".bl[data-ready]", has_text="Nothing to hand in yet").wait_for()
    lab.evaluate(f"(code) => {kernel}.requestExecute({{ code }}).done", IS_FLUSH)
    lab.get_by_label("Your name").fill("Sam")
    lab.get_by_label("Your own code").fill(own_code)
    tap(lab, "Go on")
    see(lab, "2 coding exercises (1 passed)")
    school.photograph(lab, "hand-in")
    file = download(lab, "Download the file")

    board = teacher.page
    visit(board, f"{teacher.root}board")
    board.get_by_text("Homework: add files or codes").click()
    board.get_by_label("Choose or drop homework files").set_input_files(file)
    see(board, "Matched by code")
    tap(board, "Add to the marks")
    expect(board.locator(".bl-coding td.bl-right")).to_have_count(1)
    expect(board.locator(".bl-coding td.bl-wrong")).to_have_count(1)
    assert "coding exercises" in download(board, "Download marks").read_text(encoding="utf-8")
    for width in (390, 1366):
        board.set_viewport_size({"width": width, "height": 800})
        check_page(board)
        school.photograph(board, f"board-{width}")


def restart(school, teacher):
    """The student's page comes back by itself, once the teacher has pressed the tile again."""
    lab, processes = teacher.page, school.processes_of(teacher.name)
    lab.goto(f"{school.url}hub/home")
    lab.locator("#stop").click()
    until(lambda: all(map(is_gone, processes)))
    see(teacher.student, "Connection lost")
    expect(lab.locator("#start")).to_have_text("Start My Server")
    lab.locator("#start").click()
    lab.locator(".jp-LauncherCard", has_text="Bluff Lab").wait_for()
    early = school.device(390, locale="es")
    early.goto(teacher.class_root)
    see(early, "Esta clase aún no está abierta")
    school.photograph(early, "not-open")
    with teacher.student.expect_navigation():
        press_the_tile(lab)
    teacher.student.locator(".bl-game").wait_for()
    see(early, "JupyterLab")
    school.photograph(early, "join")


def main(school):
    ann, jose = Teacher(school, "ann", "Year 9"), Teacher(school, "josé", "Primero B")
    play_a_turn(school, ann)
    sam = school.log_in("sam")
    for teacher, other in ((ann, jose), (jose, ann)):
        (school.folder / "homes" / teacher.name / "marks.png").write_bytes(b"a picture")
        visit(teacher.page, f"{teacher.root}board")
        see(teacher.page, teacher.title)
        assert other.title not in teacher.page.content()
        for outsider in (other.page, teacher.student, sam):
            with outsider.context.new_page() as page:
                check_that_the_browser_is_kept_out(page, teacher)
        with other.page.context.new_page() as page:
            page.goto(f"{teacher.class_root}join?code={other.code}")
            see(page, "No open room")
        check_that_the_machine_keeps_others_out(school, teacher)
    hand_in_code(school, sam, ann)
    sam.close()
    restart(school, ann)
    names = list(library.notebooks_in(library.shipped()))
    open_every_page(jose.page, jose.root, names)
    open_every_page(jose.student, jose.class_root, list(filter(policy.is_public, names)))


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    expect.set_options(timeout=60_000)
    with running_hub(folder, "--subdomains" in sys.argv) as hub, sync_playwright() as playwright:
        main(School(playwright.chromium.launch(executable_path=find_browser()), *hub, folder))
    print("All is well.")
