"""Pages on a bad day: a slow phone, a lost connection, a restart, and an older Safari."""

import nbformat
from playwright.sync_api import expect

from blufflab import library
from playtests.erasing import delete_playtest
from sessions.people import invitations
from sessions.session import Session
from sessions.store.log import Log
from tests.browser.loads import one_round, slow_down
from tests.browser.support import READY, make_room, see, settle, tap, visit
from tests.serving import Kit


def restart(kit, *pages):
    for page in pages:
        page.evaluate("window.isOld = true")
    kit.kill()
    see(pages[0], "Connection lost")
    kit.start()
    for page in pages:
        page.wait_for_function(f"!window.isOld && ({READY})()")


def test_no_load_is_dead_on_a_slow_phone_after_send_or_a_restart(kit, device):
    page, requests = device(kit), []
    visit(page, f"/join?code={make_room(device(kit, host=True), 'class')}")
    slow_down(page)
    page.on("request", lambda request: requests.append(request.url))
    assert len(list(one_round(kit, [page], visits=2))) == 5
    assert not any("/voila/static" in url for url in requests)


def test_a_cut_line_is_mended_without_a_reload(kit, device):
    page, lines, cut = device(kit), [], False

    def relay(line):
        lines.append(line)
        return line.close() if cut else line.connect_to_server()

    page.route_web_socket("**/channels*", relay)
    visit(page, "/lessons/1-meet-the-hands")
    tap(page, "ace of spades")
    cut = True
    lines[0].close(code=4000)
    see(page, "Connection lost")
    with page.expect_response("**/api/kernels/*"):
        cut = False
    see(page, "Connected again")
    tap(page, "king of spades")
    see(page, "Pick 3 more")


def test_typing_the_projector_and_the_dashboard_survive_a_restart(kit, device):
    board, student = device(kit, host=True, width=1366), device(kit)
    visit(student, f"/join?code={make_room(board, 'class')}")
    alias = student.locator(".bl-alias").inner_text()
    visit(student, "/play/liars")
    student.get_by_label("Jokers").select_option("1")

    visit(board, "/board")
    private, dashboard = board.context.new_page(), board.context.new_page()
    visit(private, "/board")
    tap(board, "Projector")
    board.add_init_script(
        f"""const shown = () => document.body?.innerText.includes({alias!r});
        new MutationObserver(() => (window.leaked ||= shown()))
          .observe(document, {{ subtree: true, childList: true }})"""
    )
    visit(dashboard, "/dashboard")
    tap(dashboard, "Show me with made-up data")
    dashboard.get_by_text("Showing:").click()
    dashboard.get_by_label("Players").first.select_option("4")
    settle(dashboard)
    tap(dashboard, "Replay Made-up night 15, deal 2")

    restart(kit, student, board, private, dashboard)
    expect(student.get_by_label("Jokers")).to_have_value("1")
    expect(board.get_by_role("button", name="Projector", pressed=True)).to_be_visible()
    assert not board.evaluate("window.leaked")
    see(private, alias)
    see(dashboard, "Made-up example · 4 players · 144 deals")
    expect(dashboard.get_by_role("heading", name="Made-up night 15, deal 2")).to_be_visible()


def test_a_draft_outlasts_redraws_and_reloads_until_it_is_sent(kit, device):
    page = device(kit, host=True)
    visit(page, "/rooms")
    name = page.locator("input[name=name]")
    name.fill("Year 9")
    page.get_by_label("It is for").select_option("playtest")
    page.reload()
    expect(name).to_have_value("Year 9")
    expect(page.get_by_label("It is for")).to_have_value("playtest")
    tap(page, "Make the room")
    tap(page, "Show on the projector")
    page.reload()
    tap(page, "Back to the room")
    tap(page, "All rooms")
    expect(name).to_have_value("")


def test_a_half_filled_questionnaire_survives_a_restart(kit, device):
    with Log(kit.data) as log:
        token = invitations.token_for(Session.open(log, "playtest", "Night"), invitations.FEEDBACK)
    page = device(kit)
    visit(page, f"/feedback?for={token}")
    page.get_by_label("Your name").fill("Ada")
    tap(page, "Go on")
    rating = page.get_by_role("group", name="I enjoyed").get_by_label("4")
    rating.check()
    page.get_by_label("What would you change?").fill("Let me pa")
    restart(kit, page)
    expect(rating).to_be_checked()
    expect(page.get_by_label("What would you change?")).to_have_value("Let me pa")


def test_a_lesson_follows_a_class_that_is_joined_in_another_tab(kit, device):
    host, lesson = device(kit, host=True), device(kit)
    code = make_room(host, "class")
    visit(lesson, "/lessons/check-before")
    tab = lesson.context.new_page()
    visit(tab, "/lessons/3-why-that-order")
    for _ in range(3):
        tab.locator(".bl-halves button").first.click()
        settle(tab)
    see(tab, "Deal 10,000")
    expect(tab.get_by_text("Whole class")).to_have_count(0)
    visit(lesson, f"/join?code={code}")
    tap(lesson, "Yes, it is mine")
    see(tab, "Whole class")
    see(tab, "Deal 10,000")  # the predictions came along


OWN_CODE = """
import ipywidgets, widgets
picker, label = widgets.hand_picker(), ipywidgets.Label()
ipywidgets.dlink((picker, "value"), (label, "value"), lambda cards: f"You hold {cards}")
ipywidgets.VBox([picker, label])
"""


def test_a_teachers_own_code_works_in_safari_16_and_heals(browser, device, tmp_path):
    library.copy_to(tmp_path / "notebooks")
    cells = [nbformat.v4.new_code_cell(code) for code in (OWN_CODE, "widgets.odds()")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "notebooks/lessons/my.ipynb")
    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        page = device(kit)
        # Safari 16 lacks the first; the second makes any deadline for starting pass at once.
        page.add_init_script(
            """delete AbortSignal.any;
            const timeout = AbortSignal.timeout;
            AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);"""
        )
        visit(page, "/lessons/my")
        tap(page, "ace of spades")
        see(page, "You hold As")
        with page.expect_navigation():
            page.locator(".bl-output").first.evaluate(
                "output => (output.textContent = 'Error displaying widget: model not found')"
            )
        page.wait_for_function(READY)
        tap(page, "king of spades")
        see(page, "You hold Ks")
        page.close()


def test_a_lost_connection_shows_over_a_pause(kit, device):
    board, student = device(kit, host=True, width=1366), device(kit)
    visit(student, f"/join?code={make_room(board, 'class')}")
    visit(board, "/board")
    tap(board, "Pause all screens")
    expect(student.locator("dialog")).to_be_visible()
    kit.kill()
    student.wait_for_function(
        "getComputedStyle(document.querySelector('dialog'), '::before').content.includes('lost')"
    )


def test_a_choice_that_is_deleted_elsewhere_is_not_swapped_for_another(kit, device):
    with Log(kit.data) as log:
        friday = Session.open(log, "playtest", "Friday")
        Session.open(log, "playtest", "Saturday")
        page = device(kit, host=True)
        visit(page, "/host/data")
        page.get_by_label("Which").select_option(friday.id)
        delete_playtest(log, friday.id)
    expect(page.get_by_label("Which").locator(":checked")).to_contain_text("no longer there")
    tap(page, "Download")
    see(page, "no longer on offer")
    expect(page.get_by_label("Which")).to_have_value(friday.id)
