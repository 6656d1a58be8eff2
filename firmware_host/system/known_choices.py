"""The config's choices that depend on the rest of the program: the games and the languages."""


def _games() -> list[str]:
    from firmware_host.games import GAMES

    return list(GAMES)


def _languages() -> list[str]:
    from firmware_host.views.languages import built_in

    return list(built_in())


KNOWN = {"kiosk.games": _games, "table.language": _languages}
