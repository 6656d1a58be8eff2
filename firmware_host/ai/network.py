"""A small neural network. Each position is a column of an array, as numpy is fastest that way."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from . import arrays
from .arrays import Floats, Ints, Table

CHUNK = 512  # positions in a batch: it fits the CPU cache, and keeps each numpy call short


class Network:
    """A multilayer perceptron of rectified linear units, which gives one logit for each seat.

    The first features are a rule of thumb for those logits, and the layers learn only its error.
    So play is sensible before any training, and stays so in positions that training never met.
    """

    def __init__(self, weights: list[Floats], biases: list[Floats]) -> None:
        self.weights, self.biases = weights, biases

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator) -> "Network":
        weights: list[Floats] = [
            rng.normal(0, inputs**-0.5, (outputs, inputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        weights[-1] *= 0.1
        return cls(weights, [np.zeros((size, 1), np.float32) for size in sizes[1:]])

    def as_table(self) -> Table:
        layers = enumerate(zip(self.weights, self.biases, strict=True))
        return {f"layer{n}": np.hstack(layer).astype(np.float16) for n, layer in layers}

    def activations(self, features: Floats) -> list[Floats]:
        """Run the network, and return the features, each hidden layer, and last the logits."""
        layers = [features]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = weights @ layers[-1]
            layer += biases
            layers.append(layer if weights is self.weights[-1] else layer.clip(0, np.inf, layer))
        layers[-1] += features[: len(layer)]
        return layers

    def logits(self, features: Callable[[Ints], Floats], states: Ints) -> Floats:
        starts = range(0, max(1, states.shape[1]), CHUNK)
        chunks = [self.activations(features(states[:, at : at + CHUNK]))[-1] for at in starts]
        return np.concatenate(chunks, axis=1)


@cache
def load_network(file: Path) -> Network:
    layers = [layer for _, layer in sorted(arrays.load(file).items())]
    return Network([layer[:, :-1].copy() for layer in layers], [layer[:, -1:] for layer in layers])


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=0))
    shares: Floats = odds / odds.sum(axis=0)
    return shares


def ramps(values: Floats, knots: Floats) -> Floats:
    """Encode each row of values as features that rise from 0 to 1 between neighbouring knots."""
    low, high = knots[:-1, None, None], knots[1:, None, None]
    rising = values - low
    rising *= 1 / (high - low)
    return rising.clip(0, 1, out=rising).reshape(len(low) * len(values), -1)
