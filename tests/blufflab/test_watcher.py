"""A light kernel is woken by what concerns it, without waiting for a sweep or a beat."""

from math import inf
from queue import SimpleQueue

import comm

from blufflab.server.light import kernel, watcher
from blufflab.server.light.placing import Placed
from blufflab.server.visit import Visit
from engine.exercises import VOTE, Asked
from sessions.classes import polls
from sessions.store.log import Log
from tests.sessions.support import new_room


def test_a_question_reaches_a_student_whose_own_tap_was_the_last_write(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFLAB_DATA", str(tmp_path))
    monkeypatch.setattr(comm, "create_comm", kernel._PageComm)
    monkeypatch.setattr(watcher, "_SWEEP_SECONDS", inf)
    monkeypatch.setattr(kernel.LightKernel, "_beat_for", lambda self, shown: inf)
    sent = SimpleQueue()

    def tell(content, awaited):
        page.receive("levels", {"method": "custom", "content": content}, [])
        wait_for(awaited)

    def wait_for(text):
        while text not in str(sent.get(timeout=60)):
            pass

    with Log() as log:
        room = new_room(log, 1)
        visit = Visit("device 0", False, "", "", "", "lessons/1-meet-the-hands", {}, 0, "", "")
        placed = {"levels": Placed("levels", [1], {})}
        page = kernel.LightKernel(visit, placed, lambda *message: sent.put(message), lambda: None)
        watching = watcher.Watcher(Log())
        watching.add("page", page)
        tell({"view": "only", "open": True}, "custom")
        tell({"press": "play:1", "fields": {}, "id": 1}, "'done': 1")
        page.receive("levels", {"method": "request_state"}, [])
        wait_for("_esm")
        polls.ask(room, Asked(VOTE, 1, {"true": True}), wants_reasons=False)
        wait_for("Believe")
        assert page.heads[room.id] == room.refresh()
        watching.remove("page")
        page.end()
