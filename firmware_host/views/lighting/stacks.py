"""Lay out the pieces that share a spot, for a table whose lights are the pieces.

One piece keeps the spot. The others line up across the track, on the laps to either side, as
anything along the track would be read as standing on the next space.
"""

from collections.abc import Mapping, Sequence, Set

from firmware_host.games.spiral import SPOTS, SPOTS_PER_LAP
from firmware_host.views.game_view import Lamp


def spread(stacks: Mapping[int, Sequence[Lamp]], taken: Set[int]) -> dict[int, Lamp]:
    """Give all but the first piece of each stack a free spot of its own."""
    placed: dict[int, Lamp] = {}
    for home, (_, *others) in sorted(stacks.items()):
        if others:
            free = (spot for spot in range(SPOTS) if spot not in taken and spot not in placed)
            spokes = {spot % SPOTS_PER_LAP for spot in stacks} - {home % SPOTS_PER_LAP}
            best = sorted(free, key=lambda spot: _drawbacks(spot, home, spokes))
            placed |= zip(best, others, strict=False)
    return placed


def _drawbacks(spot: int, home: int, spokes_of_others: Set[int]) -> tuple[int, ...]:
    """Rank a spot for a piece from `home`: on another lap, in line with no other piece, and near.

    A spoke has room for five, so a larger stack spills on to the spokes beside it.
    """
    laps = round((spot - home) / SPOTS_PER_LAP)
    sideways = spot - home - laps * SPOTS_PER_LAP
    return laps == 0, spot % SPOTS_PER_LAP in spokes_of_others, abs(sideways), abs(laps)
