"""A short day of what `make bench` does for a month."""

from contextlib import closing

import pytest

from firmware_host.journal import History
from firmware_host.table.scenes import Assistance, Attract, GameSetup, Guide, Playing
from tests.support.random_visitors import CODE, VisitedKiosk


@pytest.mark.slow
def test_children_never_reach_the_service_menu_and_it_always_gets_back_to_attract(tmp_path, caplog):
    with closing(VisitedKiosk(tmp_path, seed=1, draw_every=5, keep_games=10)) as kiosk:
        while kiosk.presses < 4000:
            kiosk.visit(kiosk.chance.choice([2, 20, 200]))
        assert kiosk.renderer.scenes == {Attract, GameSetup, Playing, Guide, Assistance}
        assert kiosk.journal.today()["games_started"] > 20
        assert len(History(tmp_path).games(None)) <= 10
        assert len(caplog.records) < 12

        for button, seconds in [("undo", 1), *((button, 0.1) for button in CODE)]:
            kiosk.edge(button, True, seconds)
            kiosk.edge(button, False, 0.2)
        assert kiosk.loop.table.mode == "service"
