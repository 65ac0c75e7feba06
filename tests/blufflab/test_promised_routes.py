"""The routes that links may rely on. They may only be added to."""

from blufflab import library, policy
from widgets.core import pages

ROUTES = (
    "/code/1-hand-ranker /code/2-odds /code/3-liars-bot /code/solutions/1-hand-ranker "
    "/code/solutions/2-odds /code/solutions/3-liars-bot "
    "/host/analyse-it-yourself /board /dashboard /host/data /host/lab /host/pack/chart "
    "/host/projector /host/pack/tally /tour "
    "/host/pack/parents /host/pack/plans /host/pack/playtest /host/pack/rules "
    "/host/pack/worksheets /playtests /host/questions /record /rooms /host/versions "
    "/host/bluffs /dashboards/timing /dashboards/choices /dashboards/balance "
    "/dashboards/feedback /dashboards/compare "
    "/host/what-bots-found /play/trinity /host/homework /host/online /host/search "
    "/host/journal /host/share /dashboards/moments"
)
OPEN_ROUTES = (
    "/ /lessons/1-meet-the-hands /lessons/2-who-wins /lessons/3-why-that-order "
    "/lessons/4-jokers-are-wild /lessons/5-liars-poker /lessons/6-should-i-call "
    "/lessons/check-after /lessons/check-before /feedback /play/liars /join /lessons/course "
    "/play/trinity-practice"
)


def test_routes_and_who_may_open_them():
    notebooks = library.notebooks_in(library.shipped())
    assert {pages.route_of(n) for n in notebooks if not policy.is_public(n)} == set(ROUTES.split())
    assert {pages.route_of(n) for n in notebooks if policy.is_public(n)} == set(OPEN_ROUTES.split())
