"""The kit with no server, from a plain file server and at a sub-path."""

import shutil
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect

import playtests
from blufflab import library
from blufflab.site.building import build, write
from engine.trinity import Rules
from playtests.design import Design
from playtests.journal import Journal
from sessions.store.log import Log
from sessions.versions import STANDARD, Version
from tests.browser.support import (
    READY,
    check_page,
    click,
    download,
    follow,
    make_room,
    play_to_the_end,
    see,
    tap,
    visit,
)
from tests.serving import Kit, file_server
from widgets.site.builder import Plan

OWN_LESSON = [
    "import widgets\nfrom engine import best_five\nprint('Best:', best_five('Ah 5d 4c 3s 2h'))",
    "skill = 'categories'\nwidgets.practice(skill)",
    r"widgets.question(r'What is $\binom{4}{2}$?', answer=6)",
    "1 / 0",
]
SKIP_TEN_SECONDS = "() => { const { now } = Date; Date.now = () => now() + 10_000; }"
FORBID_COMPILING = """
import sys
from widgets.core.panel import templates
if sys.platform == "emscripten":
    templates().compile = None
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    print("Run from source:", [s.name for s in specs if s and str(s.origin).endswith(".py")])
"""


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    library.copy_to(folder)
    cells = [
        nbformat.v4.new_markdown_cell("# Room 12"),
        *map(nbformat.v4.new_code_cell, OWN_LESSON),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "lessons" / "mine.ipynb")
    level = "import widgets\nwidgets.level('Our level', deals='flush')"
    cells = [*map(nbformat.v4.new_code_cell, [level, FORBID_COMPILING])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "lessons" / "ours.ipynb")
    loop = "import sys\nwhile sys.platform == 'emscripten': pass"
    cells = [nbformat.v4.new_markdown_cell("# Never ends"), nbformat.v4.new_code_cell(loop)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "lessons" / "never.ipynb")
    return folder


@pytest.fixture(scope="module")
def course_files(notebooks, pyodide):
    return build(Plan("course"), notebooks, pyodide)[0]


@pytest.fixture
def site(tmp_path):
    (folder := tmp_path / "www" / "year 9" / "poker").mkdir(parents=True)
    with file_server(tmp_path / "www") as server:
        yield SimpleNamespace(url=f"{server.url}/year%209/poker/", folder=folder, server=server)


def open_own_lesson(page):
    page.goto("lessons/mine/")
    expect(page.locator(".bl[data-ready] .bl-prompt math")).to_be_visible()


def answer(page, times):
    for _ in range(times):
        click(page, ".bl [data-focus] button[data-do^=answer]")
        tap(page, "Next question")


def test_a_teachers_level_is_on_the_map_and_is_played_with_nothing_to_compile(
    site, course_files, device
):
    write(course_files, site.folder)
    page = device(site)
    visit(page, "lessons/ours/")
    follow(page, "Learn", exact=True)
    page.locator(".bl[data-ready] .bl-course-stop", has_text="Our level").click()
    page.locator(".bl[data-ready] button", has_text="Deal my cards").click()
    expect(page.locator(".bl-game")).to_be_visible()
    expect(page.get_by_text("Run from source")).to_have_text("Run from source: []")


def test_homework_outlasts_tabs_and_builds_and_reaches_the_board(
    site, course_files, notebooks, pyodide, kit, device, tmp_path
):
    teacher, at_school, home = device(kit, host=True, width=1366), device(kit), device(site)
    visit(at_school, f"/join?code={make_room(teacher, 'class')}")
    alias = at_school.locator(".bl-alias").inner_text()
    code = at_school.locator(".bl-code").first.text_content()
    at_school.close()

    write(course_files, site.folder)
    home.goto("./")
    follow(home, "Bluff your first hand")
    check_page(home)
    home.evaluate("window.isFirstPage = true")
    home.get_by_role("link", name="Hand in").click()
    see(home, "Nothing to hand in yet")
    assert home.evaluate("window.isFirstPage"), "Python was started again"
    see(home, "works offline")

    tab = home.context.new_page()
    open_own_lesson(tab)
    see(tab, "Best: ")
    see(tab, "ZeroDivisionError: division by zero")
    answer(tab, 2)
    see(home, "This browser has 2 answers")
    home.get_by_label("Your name").fill("Ada L")
    home.get_by_label("Your own code").fill(code.lower())
    tap(home, "Go on")
    answer(tab, 1)
    see(home, "3 answers")
    check_page(home)
    file = download(home, "Download the file")
    tab.close()

    fewer = shutil.ignore_patterns("ours.ipynb", "never.ipynb")  # each is tried in its own process
    edited = shutil.copytree(notebooks, tmp_path / "edited", ignore=fewer)
    write(build(Plan("both"), edited, pyodide)[0], site.folder)
    open_own_lesson(home)
    expect(home.get_by_role("link", name="Trinity")).to_be_visible()
    answer(home, 1)
    follow(home, "Hand in")
    pasted = home.get_by_label("paste this code").input_value()

    visit(teacher, "/board")
    teacher.get_by_text("Homework: add files or codes").click()
    teacher.get_by_label("Choose or drop homework files").set_input_files(file)
    see(teacher, "3 answers")
    teacher.get_by_label("Or paste codes").fill(f"hi miss {pasted} thanks")
    tap(teacher, "Read the codes")
    see(teacher, "4 answers")
    check_page(teacher)
    tap(teacher, "Add to the marks")
    see(teacher, "Added the homework of 1 student")
    with Log(kit.data) as log:
        answers = log.personal.find("answer/*")
        assert [log.personal.names(each.session)[each.player] for each in answers] == [alias] * 4
    expect(teacher.get_by_role("row", name=alias).locator(".bl-begun, .bl-wrong")).to_have_count(1)


def test_a_browser_that_stores_nothing_says_so_and_can_still_hand_in(site, course_files, device):
    [worker] = [name for name in course_files if name.endswith("/worker.js")]
    refusing = b"indexedDB.open = () => { throw new DOMException('No', 'SecurityError'); };"
    write(course_files | {worker: refusing + course_files[worker]}, site.folder)
    page = device(site)
    open_own_lesson(page)
    see(page, "This browser is not saving your work")
    answer(page, 1)
    follow(page, "Hand in")
    see(page, "This browser has 1 answer")


def test_progress_outlasts_an_upload_to_moodle_and_a_lesson_that_never_ends(
    site, course_files, device
):
    def upload(revision, files):
        folder = f"mod_resource/content/{revision}/"
        write(files, site.folder / folder)
        return folder

    [worker] = [name for name in course_files if name.endswith("/worker.js")]
    by_whole_path = course_files[worker] + b"\ndatabaseName = async (path) => `blufflab ${path}`;"
    page = device(site)
    page.goto(upload(9, course_files | {worker: by_whole_path}) + "lessons/mine/")  # as released
    answer(page, 1)

    page.goto(upload(10, course_files) + "index.html")
    follow(page, "Learn", exact=True)
    for link in page.locator("link[rel=manifest], link[rel*=icon]").all():
        assert page.request.get(link.evaluate("link => link.href")).ok
    page.get_by_role("link", name="Never ends").first.click()
    see(page, "Working…")
    page.get_by_role("link", name="Hand in").click()
    page.wait_for_url("**/hand-in/*")
    page.evaluate(SKIP_TEN_SECONDS)
    see(page, "This browser has 1 answer")


def test_a_site_with_a_file_missing_says_which(site, course_files, device):
    write({n: each for n, each in course_files.items() if not n.endswith(".wasm")}, site.folder)
    page = device(site)
    page.goto("play/liars/")
    see(page, "pyodide.asm.wasm is missing")


def build_on_the_page(designer, folder):
    visit(designer, "/host/online")
    designer.get_by_label("Rules version").select_option("Short")
    designer.get_by_label("Your invitation").fill("Try <my> *game*")
    designer.get_by_label("Where players send").fill("designer@example.org")
    check_page(designer)
    tap(designer, "Build the site")
    with zipfile.ZipFile(download(designer, "Download the zip")) as built:
        built.extractall(folder)


def test_a_stranger_plays_offline_and_the_designer_sees_it(site, pyodide, device, tmp_path):
    with Log(tmp_path / "data") as log:
        Design(log).save(Version("Short", Rules(rounds=1)))
    with Kit(tmp_path / "data", env={"BLUFFLAB_RUNTIME": str(pyodide)}) as kit:
        designer, page = device(kit, host=True, width=1366), device(site)
        build_on_the_page(designer, site.folder)
        page.goto("./")
        see(page, "Try <my> *game*")
        see(page, "works offline")
        check_page(page)
        shutil.rmtree(site.folder)
        page.context.set_offline(True)

        visit(page, "play/trinity-practice/")
        follow(page, "Play", exact=True)
        tap(page, "Fewer bots")
        page.get_by_label("Bots play").select_option("strong")
        tap(page, "Deal", exact=True)
        play_to_the_end(page)
        tap(page, "5 great")
        early = send(page, "1 deal")

        follow(page, "Record", exact=True)
        page.get_by_label("Add players").fill("North")
        tap(page, "Add", exact=True)
        tap(page, "These are the seats")
        tap(page, "Start the deal")
        page.reload()
        page.wait_for_function(READY)
        expect(page.get_by_role("button", name="Pause")).to_be_visible()

        follow(page, "Play", exact=True)
        for _ in range(2):
            tap(page, "Next deal")
            play_to_the_end(page)
        follow(page, "Give feedback")
        tap(page, "You", exact=True)
        page.get_by_role("group", name="I enjoyed").get_by_label("4").check()
        page.get_by_label("What would you change?").fill("Let me pass")
        tap(page, "Save my answers")
        see(page, "The designer has not got them yet")
        late = send(page, "Let me pass")
        see(page, "designer@example.org")
        check_page(page)

        for files in ([early], [late, early, late]):
            visit(designer, "/host/data")
            designer.get_by_label("Choose files").set_input_files(files)
            tap(designer, "Import it")
        frames = playtests.load(kit.data)
        assert (
            frames.finished[["version", "source"]].to_numpy().tolist() == [["Short", "screen"]] * 3
        )
        assert (len(frames.sessions), len(frames.deals), len(frames.answers)) == (1, 4, 3)
        visit(designer, "/dashboard")
        see(designer, "3 deals")


def send(page, shown):
    follow(page, "Send", exact=True)
    see(page, shown)
    return download(page, "Download the file")


def test_a_site_alternates_two_versions_and_has_their_rulebooks(site, pyodide, device, log):
    first, second = Version("Short", Rules(rounds=1)), Version("Wild", Rules(rounds=1, jokers=2))
    Journal(log).set_parent(first.rules, STANDARD)
    Journal(log).set_preface(first.rules, "Welcome, stranger.")
    plan = Plan("playtest", first, other=second).with_rulebooks(log)
    write(build(plan, None, pyodide)[0], site.folder)
    page = device(site)
    visit(page, "play/trinity/")
    tap(page, "Fewer bots")
    tap(page, "Deal", exact=True)
    see(page, "This deal: Short.")
    tap(page, "Rules")
    see(page, "Welcome, stranger.")
    see(page, "New since Standard.")
    page.reload()
    page.wait_for_function(READY)
    play_to_the_end(page)
    see(page, "Next deal: Wild.")


def test_a_site_follows_the_browsers_language_and_is_switched_offline(site, course_files, device):
    write(course_files, site.folder)
    page = device(site, width=360)
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['es-AR'] })")
    page.goto("lessons/1-meet-the-hands/")
    page.locator(".bl[data-ready] button", has_text="Repartir mis cartas").click()
    see(page, "Anuncia algo, sea verdad o no")
    see(page, "ya funciona sin conexión")
    site.server.shutdown()
    site.server.server_close()
    page.locator(".bl-languages summary").click()
    page.get_by_role("link", name="English").click()
    see(page, "Make a claim, true or not")
    page.goto("lessons/6-should-i-call/index.es.html")
    see(page, "Should I call?")
    page.locator(".bl-languages summary").click()
    page.get_by_role("link", name="Español").click()
    expect(page.locator(".bl[data-ready] .bl-odds").first).to_contain_text("de 3.162.510 manos")
