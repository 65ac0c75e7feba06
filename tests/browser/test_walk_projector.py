"""A teacher with one projector, and lessons on the narrowest phones."""

from tests.browser.support import check_page, click, fits, make_room, see, tap, visit


def test_a_lesson_with_one_projector(kit, device):
    host = device(kit, host=True, width=1366)
    make_room(host, "class")
    visit(host, "/host/projector")
    tap(host, "Deal", exact=True)
    tap(host, "Full screen")
    host.wait_for_function("document.fullscreenElement?.querySelector('.bl-game')")
    click(host, ".bl-kinds button[data-do]")
    click(host, ".bl-keys button[data-do]")
    see(host, "The class opened with")
    tap(host, "Full screen")
    host.get_by_label("Pair", exact=True).fill("12")
    tap(host, "Add a group")
    see(host, "12 hands dealt with real cards")
    check_page(host)
    visit(host, "/lessons/3-why-that-order?class=shown")
    see(host, "12 hands dealt by the class")


def test_the_lessons_with_a_picker_fit_360_pixels(kit, device):
    phone = device(kit, width=360)
    for lesson in ("1-meet-the-hands", "4-jokers-are-wild"):
        visit(phone, f"/lessons/{lesson}")
        assert fits(phone), lesson
