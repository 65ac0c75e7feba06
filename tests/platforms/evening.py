"""A room of 30, a game, an import, the lab and a site, with no browser:

    python -m tests.platforms.evening

It is for a platform where the tests cannot run, and it needs none of their packages. The site needs
the network, or BLUFFLAB_RUNTIME.
"""

import asyncio
import platform
import tempfile
from pathlib import Path

from blufflab.site.compiling import NOT_COMPILED
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from tests.benchmarks.classroom import arrive, leave, p95, play, seat_everyone
from tests.blufflab.support import blufflab, refusal, summary
from tests.clients import Client
from tests.serving import Kit

SHEET = "session;deal;duration\nSoirée;1;7:30\nSoirée;2;6:10\n"


async def run_a_class(kit, log):
    room = Room.open(Session.open(log, "class", "Year 9"))
    clients, _ = await arrive(kit.url, f"/join?code={room.code}", 30, "You are")
    assert len(clients) == 30
    await seat_everyone(room, clients)
    delays = []
    async with asyncio.timeout(300):
        while len(delays) < 10:  # a spell of play is of a fixed length, and a machine may be busy
            delays += await play(clients)
    print(f"30 joined and played: a move on every screen in {p95(delays)}")
    await leave(clients)


async def open_the_dashboard(kit):
    host = Client(kit.url)
    await host.fetch(f"/?key={kit.key}")
    await host.open("/dashboard")
    assert "2 deals" in host.html
    await host.leave()
    print("the dashboard opened in a real kernel")


def main(scratch):
    print(platform.platform(), platform.python_version())
    data, sheet = scratch / "José’s data", scratch / "deals.csv"
    with Kit(data) as kit, Log(data) as log:
        assert "is in use" in refusal("serve", "--port", kit.port, "--data", scratch / "b")
        print("a second server on its port was refused")
        asyncio.run(run_a_class(kit, log))
        sheet.write_text(SHEET, "utf-8-sig")
        blufflab("import", sheet, "--data", data).check_returncode()
        assert summary(data)["deals"] == 2
        print("a sheet was imported")
        asyncio.run(open_the_dashboard(kit))
    blufflab("simulate", "--deals", 60, "--workers", 2, "--data", data).check_returncode()
    assert summary(data, "--source", "simulation")["deals"] == 60
    print("the lab played 60 deals on two workers")
    built = blufflab("site", scratch / "site", "--data", data)
    assert built.returncode == 0, built.stderr
    assert (scratch / "site" / "lessons" / "course" / "index.html").is_file()
    # The compiler's JavaScript engine crashes under Wine 8, and the build must outlive that.
    print(f"a site was built, {'from source' if NOT_COMPILED in built.stdout else 'compiled'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(Path(folder))
