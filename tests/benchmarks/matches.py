"""What the players' benchmarks share: their seed, all the cores, and wins less the luck in them."""

from statistics import fmean, stdev

from tqdm import tqdm

from firmware_host.ai import advise
from firmware_host.ai.decisions import result
from firmware_host.ai.parallel import cores, in_parallel
from firmware_host.games import Roll
from tests.support.games import history

SEED = 90210  # for measuring only: training and tuning use seeds below 100


def each(work, items):
    """`work` of each item, on all cores."""
    with in_parallel(lambda number: work(items[number]), len(items), cores()) as answers:
        return list(tqdm(answers, total=len(items), leave=False, disable=None))


def luckless(record):
    """Each position before a roll, with the game's result less the luck of the rolls from there on.

    A roll's luck is the odds after it, less the mean of the odds after every face. That averages
    to zero however wrong the odds are. So these results have the same mean as the wins that were
    counted, and the better the odds are, the less they scatter.
    """
    shares, found = result(record.position), []
    for before, statement, _ in reversed(history(record)):
        if isinstance(statement, Roll):
            odds = [advise(before.roll(face + 1)).chances for face in range(before.game.sides)]
            shares = [
                share - faces[statement.face - 1] + fmean(faces)
                for share, faces in zip(shares, zip(*odds, strict=True), strict=True)
            ]
            found.append((before, shares))
    return found[::-1]


def mean_and_margin(values):
    """The margin is half of a 95% interval."""
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
