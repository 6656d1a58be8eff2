"""Messages for players, kept apart from their values so that they can be translated when shown."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct


class Phrase(Struct, frozen=True):
    """English `text` with `{placeholders}`, whose values may be phrases themselves."""

    text: str
    values: tuple[tuple[str, object], ...] = ()
    otherwise: "Phrase | None" = None  # shown instead, if the panel's font lacks the letters
    plural: str | None = None  # gettext's msgid_plural, which makes `text` the singular
    count: int = 1  # chooses the plural form

    def __str__(self) -> str:
        return ENGLISH.translate(self)


class Catalogue(Struct, frozen=True):
    """One language's translations, and its rule for plurals."""

    messages: Mapping[str, Sequence[str]]  # by English text: one text, or one per plural form
    plural_form: Callable[[int], int] = lambda count: int(count != 1)

    def translate(self, phrase: Phrase) -> str:
        """Translate a phrase and fill in its values. One with no translation stays in English."""
        if forms := self.messages.get(phrase.text):
            text = forms[min(self.plural_form(phrase.count), len(forms) - 1)]
        else:
            text = phrase.plural if phrase.plural and phrase.count != 1 else phrase.text
        values = {
            n: self.translate(it) if isinstance(it, Phrase) else it for n, it in phrase.values
        }
        # A museum's catalogue may treat any text as a plural, so each gets a count.
        return text.format_map({"count": phrase.count} | values)


ENGLISH = Catalogue({})


def say(text: str, **values: object) -> Phrase:
    """Make a translatable phrase. Every literal that is passed here goes into the catalogues."""
    return Phrase(text, tuple(values.items()))


def say_plural(singular: str, plural: str, count: int = 1, **values: object) -> Phrase:
    """Like `say`, for a text whose form depends on `count`, as with gettext's `ngettext`."""
    return Phrase(singular, (("count", count), *values.items()), plural=plural, count=count)


def verbatim(value: object, otherwise: Phrase | None = None) -> Phrase:
    """Make a phrase that is the same in every language, such as a name or a number."""
    return Phrase("{value}", (("value", value),), otherwise)


class RefusedError(Exception):
    """A press or a command was refused. The table is unchanged, and `reason` says why."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(str(reason))
        self.reason = reason
