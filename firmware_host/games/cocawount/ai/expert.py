"""The hard player and the advice. For three to seven it searches, and a network rates each leaf.

A *state* is a column of numbers: the chips, the tokens and the freed flags, each in the order of
play from the mover on. The network gives everybody's chances if she rolls there. A stop opens the
next seat's turn, so the same network rates that too. Each seat is taken to play for itself.
"""

from pathlib import Path

import numpy as np

from firmware_host.ai.arrays import Floats, Ints
from firmware_host.ai.decisions import Advice, by_seat, order_of_play
from firmware_host.ai.network import Network, load_network, ramps, softmax
from firmware_host.games import Decision, Phase, Stop, Throw
from firmware_host.games.cocawount.rules import FINISH, SIDES, SLICES, Cocawount, chip_move

from . import TABLES, two_player

FACES = np.arange(2, SIDES + 1, dtype=np.int16)  # all but the bust

_SPACE_KNOTS = np.array([0, 25, 50, 70, 84, 93, 99], np.float32)
_LANDINGS = np.arange(SLICES)
# By how many slices a rival's chip is ahead: a roll frees it going forward, going back, or soon.
_REACH = np.array(
    [np.isin(_LANDINGS, FACES), np.isin(SLICES - _LANDINGS, FACES), abs(_LANDINGS - 9.5) < 3],
    np.float32,
)


def network_file(players: int) -> Path:
    return TABLES / f"network-{players}.npz"


def decide(position: Cocawount) -> Decision | None:
    return advise(position).best


def advise(position: Cocawount) -> Advice:
    seats = order_of_play(position)
    if len(seats) == 2:
        return two_player.advise(position)
    network = load_network(network_file(len(seats)))
    chips = [position.chips[seat - 1] for seat in seats]
    tokens = [position.tokens[seat - 1] for seat in seats]
    freed = [seat in position.freed for seat in seats]
    state = np.array([*chips, *tokens, *freed], np.int16)[:, None]
    if position.phase is Phase.MOVE:
        shares, _, picks = best_moves(network, state, np.array([position.die], np.int16), depth=1)
        back, piece = divmod(int(picks[0]), len(seats))
        move = chip_move(seats[piece], -position.die if back else position.die)
        return Advice(move, by_seat(position, shares[:, 0]), exact=False)
    if position.phase is Phase.ROLL:
        return Advice(Throw(), by_seat(position, rolling(network, state, 0)[:, 0]), exact=False)
    roll, stop = rolling(network, state, 1)[:, 0], stopping(network, state)[:, 0]
    if roll[0] > stop[0]:
        return Advice(Throw(), by_seat(position, roll), exact=False)
    return Advice(Stop(), by_seat(position, stop), exact=False)


def rolling(network: Network, states: Ints, depth: int) -> Floats:
    """Estimate everybody's chances if the mover rolls, searching `depth` rolls ahead."""
    if not depth:
        return softmax(network.logits(features, states))
    count = states.shape[1]
    moved, _, _ = best_moves(network, np.tile(states, len(FACES)), FACES.repeat(count), depth - 1)
    total: Floats = moved.reshape(-1, len(FACES), count).sum(axis=1)
    return (total + stopping(network, busted(states))) / SIDES


def stopping(network: Network, states: Ints) -> Floats:
    shares = rolling(network, stopped(states), 0)
    return np.concatenate([shares[-1:], shares[:-1]])


def best_moves(network: Network, states: Ints, dice: Ints, depth: int) -> tuple[Floats, Ints, Ints]:
    """Find the best move for each state and die: the chances after it, the new state, its number.

    Moves are numbered in the order of play: each chip forward, then each chip back.
    """
    chips, _, freed = parts(states)
    players, count = chips.shape
    landings = np.stack([chips + dice, chips - dice])
    legal = (freed > 0) & (landings >= 0) & (landings < FINISH)
    legal[0, 0], legal[1, 0] = True, landings[1, 0] >= 0
    # Going back herself, or helping a rival on, is searched only if it frees somebody.
    frees = ((_slices_ahead(chips[1:, None, None], landings) == 0) > freed[1:, None, None]).any(0)
    legal[1, 0] &= frees[1, 0]
    legal[0, 1:] &= frees[0, 1:]
    back, piece, source = legal.nonzero()
    after = _moved(states.take(source, axis=1), piece, landings[legal])

    roll, stop = rolling(network, after, depth), stopping(network, after)
    shares = np.where(roll[0] > stop[0], roll, stop)
    won = after[0] >= FINISH
    shares[:, won] = 0
    shares[0, won] = 1  # a win is move 0, which takes any tie

    worth = np.full((2 * players, count), -1, np.float32)
    worth[back * players + piece, source] = shares[0]
    picks = worth.argmax(axis=0)
    column = (legal.cumsum() - 1).reshape(worth.shape)[picks, np.arange(count)]
    return shares.take(column, axis=1), after.take(column, axis=1), picks


def _moved(states: Ints, piece: Ints, landing: Ints) -> Ints:
    chips, _, freed = parts(states)
    chips[piece, np.arange(len(piece))] = landing
    freed[1:] |= _slices_ahead(chips[1:], landing) == 0
    return states


def parts(states: Ints) -> Ints:
    """Split states into chips, tokens and freed flags, as views of the same array."""
    return states.reshape(3, len(states) // 3, -1)


def stopped(states: Ints) -> Ints:
    chips, _, _ = parts(states)
    return opening(np.concatenate([chips[1:], chips[:1]]))


def busted(states: Ints) -> Ints:
    return opening(parts(states)[1])


def opening(tokens: Ints) -> Ints:
    return np.concatenate([tokens, tokens, np.zeros_like(tokens)])


def features(states: Ints) -> Floats:
    chips, tokens, freed = parts(states)
    spaces = chips.astype(np.float32)
    at_risk = spaces - tokens
    heuristic = _heuristic(spaces - 0.4 * at_risk)
    reach = _REACH.take(_slices_ahead(chips[1:], chips[0]), axis=1) * (freed[1:] == 0)
    columns = [
        heuristic,
        2 * softmax(heuristic),
        ramps(spaces, _SPACE_KNOTS) - 0.3,
        at_risk / 12,
        freed[1:],
        reach.reshape(-1, states.shape[1]),
    ]
    return np.concatenate(columns, dtype=np.float32)


def _heuristic(spaces: Floats) -> Floats:
    """A turn is worth about 8 spaces, and a lead counts for more as the finish nears."""
    spaces -= np.arange(len(spaces), dtype=np.float32)[:, None] * (8 / len(spaces))
    leader = spaces.max(axis=0)
    logits: Floats = (spaces - leader) / (3 * np.sqrt(FINISH + 8 - leader)) + 0.7
    return logits


def _slices_ahead(chips: Ints, of: Ints) -> Ints:
    ahead: Ints = chips - of
    ahead -= ahead // SLICES * SLICES  # numpy's % is many times slower than its //
    return ahead
