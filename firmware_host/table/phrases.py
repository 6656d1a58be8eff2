"""Phrases for people to read, kept apart from their values so that they can be translated."""

from msgspec import Struct


class Phrase(Struct, frozen=True):
    """English `text` with `{placeholders}`, whose values may be phrases themselves."""

    text: str
    values: tuple[tuple[str, object], ...] = ()
    otherwise: "Phrase | None" = None

    def __str__(self) -> str:
        return self.text.format(**dict(self.values))


def say(text: str, **values: object) -> Phrase:
    """Every literal that is passed here ends up in the translation catalogues."""
    return Phrase(text, tuple(values.items()))


def verbatim(value: object, otherwise: Phrase | None = None) -> Phrase:
    """A name or a number, the same in every language. `otherwise` is for a panel that lacks it."""
    return Phrase("{value}", (("value", value),), otherwise)


class RefusedError(Exception):
    """A press that means nothing here. It changes nothing, and the table says why."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(str(reason))
        self.reason = reason
