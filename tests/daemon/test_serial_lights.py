"""The real daemon, with an Adalight controller at the far end of a pseudo-terminal."""

from firmware_host.emulator.strips import EmulatedWled
from tests.support.daemon_process import Cable, Daemon, eventually
from tests.support.screen_reading import owner


def test_the_lights_follow_the_game_through_a_pulled_cable_and_end_dark(tmp_path):
    cable, controller = Cable(tmp_path / "lights").plug(), EmulatedWled(101, "rgb")

    def lit():
        controller.receive(cable.read())
        return {spot: owner(colour) for spot, colour in enumerate(controller.pixels) if any(colour)}

    config = f'[strip]\ndriver = "adalight"\nport = "{cable.path}"'
    with Daemon(tmp_path, config=config) as daemon:
        daemon.do("NEW cocawount 3")
        eventually(
            lambda: lit() == {0: 1, 6: 2, 13: 3, 100: 1}
        )  # the first lesson marks the finish
        cable.pull()
        eventually(lambda: daemon.state()["health"]["strip"] != "ok")
        daemon.do("NEW cocawount 2")
        cable.plug()
        eventually(lambda: lit() == {0: 1, 10: 2, 100: 1})
        assert daemon.state()["health"]["strip"] == "ok"
        assert daemon.stop() == 0
        eventually(lambda: lit() == {})
    cable.pull()
