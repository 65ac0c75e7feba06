"""A light kernel is woken by what concerns it, without waiting for a sweep or a beat."""

from math import inf
from queue import SimpleQueue

from blufflab.server.light import kernel, watcher
from blufflab.server.visit import Visit
from engine.exercises import VOTE, Asked
from sessions.classes import polls
from sessions.store.log import Log
from tests.sessions.support import new_room
from widgets.core.screen import Screen


def test_a_question_reaches_a_student_whose_own_tap_was_the_last_write(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFLAB_DATA", str(tmp_path))
    monkeypatch.setattr(Screen, "post", lambda *_: None, raising=False)
    monkeypatch.setattr(Screen, "_send", lambda self, data, buffers: self.post(data, buffers))
    monkeypatch.setattr(watcher, "_SWEEP_SECONDS", inf)
    monkeypatch.setattr(kernel.LightKernel, "_beat_for", lambda self, shown: inf)
    sent = SimpleQueue()

    def tell(content, awaited, model="page.0"):
        page.receive(model, {"method": "custom", "content": content}, [])
        wait_for(awaited)

    def wait_for(text):
        while text not in str(sent.get(timeout=60)):
            pass

    with Log() as log:
        room = new_room(log, 1)
        visit = Visit(
            "device 0", False, "", "", "", "lessons/1-meet-the-hands", {}, 0, "", "", "en", False
        )
        cells = [("import widgets\nwidgets.levels(1)", True)]
        page = kernel.LightKernel(visit, cells, lambda *message: sent.put(message), lambda: None)
        watching = watcher.Watcher()
        watching.add("page", page)
        tell({"cell": 0}, "page.0", model="page")
        tell({"view": "only", "open": True}, "custom")
        tell({"press": "play:1", "fields": {}, "id": 1}, "'done': 1")
        tell({"ping": None}, "'page',", model="page")
        polls.ask(room, Asked(VOTE, 1, {"true": True}), wants_reasons=False)
        wait_for("Believe")
        assert page.heads[room.id] == room.refresh()
        watching.remove("page")
        page.end()
