"""Train a network, round by round, on the examples that a game's self-play produces."""

from collections import deque

import numpy as np

from .arrays import Floats
from .network import Network, softmax

ROUNDS_KEPT = 8  # the size of the replay buffer, in rounds of play
BATCH = 256
FIRST_RATE, LAST_RATE = 3e-3, 2e-5


class Trainer:
    """Minimises a network's cross-entropy with Adam, on the examples of the last few rounds."""

    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self._network, self._chance, self._steps = network, rng, 0
        self._parameters = [*network.weights, *network.biases]
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self._parameters]
        self._rounds: deque[tuple[Floats, Floats]] = deque(maxlen=ROUNDS_KEPT)

    def fit(self, inputs: Floats, targets: Floats, repeats: int, progress: float) -> None:
        """Train on a new round, seeing each example about `repeats` times. `progress` is 0 to 1."""
        self._rounds.append((inputs.T.copy(), targets.T.copy()))  # rows are quicker to pick
        inputs, targets = (np.vstack(arrays) for arrays in zip(*self._rounds, strict=True))
        batches = repeats * len(inputs) // len(self._rounds) // BATCH
        for batch in self._chance.integers(len(inputs), size=(batches, BATCH)):
            self._steps += 1
            rate = (LAST_RATE + FIRST_RATE * (1 - progress) ** 2) * min(1, self._steps / 200)
            layers = self._network.activations(inputs[batch].T)
            error = softmax(layers[-1]) - targets[batch].T
            self._descend(_gradients(self._network, layers, error), rate)

    def _descend(self, gradients: list[Floats], rate: float) -> None:
        for each, gradient, moments in zip(self._parameters, gradients, self._moments, strict=True):
            mean, square = moments
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient + 1e-12 - square)
            mean += 1e-20  # a dead unit's would decay to denormals, which are very slow
            each -= rate * mean / np.sqrt(square)


def _gradients(network: Network, layers: list[Floats], error: Floats) -> list[Floats]:
    weights: list[Floats] = []
    biases: list[Floats] = []
    for matrix, inputs in zip(network.weights[::-1], layers[-2::-1], strict=True):
        weights.insert(0, error @ inputs.T)
        biases.insert(0, error.sum(axis=1, keepdims=True))
        if inputs is not layers[0]:
            error = (matrix.T @ error) * (inputs > 0)
    return weights + biases
