"""Loads of a lesson in every way that a class meets one, each checked to be alive."""

from sessions.rooms.room import open_rooms
from sessions.store.log import Log
from tests.browser.support import READY, visit

LESSONS = ("lessons/1-meet-the-hands", "lessons/2-who-wins")
LIVE_BUTTON = "button[data-do]:not([aria-pressed=true], [aria-current]):visible"
LOOK = """(box) => box.innerHTML.replaceAll(' data-held=""', "")"""


def slow_down(page, times=4, megabits=10):
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
    tools.send("Network.enable")
    speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), megabits * 1e6 / 8)
    tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": 20, **speeds})
    return tools


def check_alive(page):
    """Every box is drawn, and a tap in the first and in the last that take one redraws it."""
    page.wait_for_function(f"!window.isOld && ({READY})()")
    boxes = page.locator(f".bl:has({LIVE_BUTTON})")
    for box in (boxes.first, boxes.last):
        box = box.element_handle()
        before = box.evaluate(LOOK)
        box.wait_for_selector(LIVE_BUTTON).click()
        page.wait_for_function(f"([box, before]) => ({LOOK})(box) !== before", arg=[box, before])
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
