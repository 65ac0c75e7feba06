"""Loads of a lesson in every way that a class meets one, each checked to be alive."""

from playwright.sync_api import expect

from sessions.rooms.room import open_rooms
from sessions.store.log import Log
from tests.browser.support import READY, visit

LESSONS = ("lessons/1-meet-the-hands", "lessons/2-who-wins")


def slow_down(page, times=4, megabits=10):
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
    tools.send("Network.enable")
    speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), megabits * 1e6 / 8)
    tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": 20, **speeds})
    return tools


def check_alive(page):
    """A tap in each practice box is answered, and drawn."""
    page.wait_for_function(f"!window.isOld && ({READY})()")
    for box in page.locator(".bl:has([aria-label=Track])").all():
        label = box.locator("[aria-label=Track] [aria-pressed=false]").inner_text()
        box.get_by_role("button", name=label).click()
        for each in page.locator("[aria-label=Track] [aria-pressed=true]").all():
            expect(each).to_have_text(label)
    page.evaluate("window.isOld = true")


def send_class(kit, notebook):
    with Log(kit.data) as log:
        open_rooms(log)[0].record("sent", notebook=notebook)


def one_round(kit, pages, visits):
    """Yields after each load: ``visits`` by link and by Send, and then one after a crash."""
    for _ in range(visits):
        for page in pages:
            visit(page, f"/{LESSONS[0]}")
            check_alive(page)
            yield
        send_class(kit, LESSONS[1])
        for page in pages:
            check_alive(page)
            yield
    kit.kill()
    kit.start()
    for page in pages:
        check_alive(page)
        yield
