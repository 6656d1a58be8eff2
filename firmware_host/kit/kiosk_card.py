"""Draws the card for a kiosk's visitors: one page for each language, matching its settings."""

from collections.abc import Callable, Iterator, Sequence

from firmware_host.common.structs import replace
from firmware_host.config import Config, KioskConfig
from firmware_host.config.look import stories_of
from firmware_host.games import GAMES, PLAYERS, Game, Position, first_setup
from firmware_host.imaging.contrast import with_contrast
from firmware_host.remote.web.game_page import page_of
from firmware_host.table import Phrase, say, say_plural, verbatim
from firmware_host.views import languages
from firmware_host.views.game_view import view_of

from .banner import HEIGHT, LEFT, RIGHT, TOP, banner, reader
from .components import SIX, symbol
from .design import design_of, words_beside
from .palette import CREAM, GOLD, GREY, INK, WHITE
from .paper.shapes import BOLD, PAGE, SERIF, Circle, Group, Line, Shape, Sheet, Text, rectangle
from .paper.typesetting import fitted, paragraph

BOTTOM = PAGE[1] - 15
GUTTER = 8.0
WORDS = words_beside(__file__)


def kiosk_cards(config: Config) -> list[Sheet]:
    """Draw a page for each language on offer, and after it a page with any story in it."""
    codes = config.languages_on_offer(languages.available())
    if not config.kiosk.languages:
        codes.sort(key=lambda code: code != config.table.language)
    stories, pages = stories_of(config.look), []
    for code in codes:
        pages.append(_page(config, code, _body))
        pages += [_page(config, code, _story)] if code in stories else []
    return pages


def how_to_begin(config: Config, games: Sequence[Game]) -> Iterator[Phrase]:
    kiosk = config.kiosk
    choices = "any_game" if len(games) > 1 else "one_game"
    yield WORDS["begin"]["one_language" if len(kiosk.languages) == 1 else choices]
    yield say("Up to {seats} can play, and chance decides who begins.", seats=kiosk.seats)
    yield WORDS["computer"][kiosk.computer]
    if config.strip.driver != "none":
        yield say("The lights are your pieces.")
        yield say("If several share a space, the others line up dimly across the track.")
    if config.buttons.knob:
        yield WORDS["knob"]


def when_idle(kiosk: KioskConfig) -> Phrase:
    idle, warning = _duration(kiosk.idle_seconds), _duration(kiosk.warning_seconds)
    if not kiosk.warning_seconds:
        return say("After {idle} without a press, the game ends.", idle=idle)
    return say(
        "After {idle} without a press, the screen asks if you are still playing."
        " Press any button within {warning}, or the game ends.",
        idle=idle,
        warning=warning,
    )


def where_to_start(game: Game, config: Config) -> Iterator[Phrase]:
    """Describe where the pieces start, from the positions that the kiosk would set up."""
    starts = [_start(game, count, config) for count in range(PLAYERS[0], config.kiosk.seats + 1)]
    if config.kiosk.short_games:
        yield say("This is a short game, which starts near the end.")
    low, *others = sorted(
        {space for start in starts for space in start.pieces if space is not None}
    )
    if others:
        yield say("Everybody starts between spaces {low} and {high}.", low=low, high=others[-1])
    else:
        yield say("Everybody starts on {space}.", space=low)
    if summary := view_of(game).extra(starts[0]):
        yield Phrase("{sentence}.", (("sentence", summary),))


def _start(game: Game, players: int, config: Config) -> Position:
    opening, kiosk = game.start(players), config.kiosk
    setup = first_setup(opening, kiosk.short_games, kiosk.quick_start, config.table.start == "fair")
    return opening.setup(setup) if setup else opening


def _duration(seconds: float) -> Phrase:
    if seconds >= 120 and seconds % 60 == 0:
        return say_plural("one minute", "{count} minutes", round(seconds / 60))
    return say_plural("one second", "{count} seconds", max(round(seconds), 1))


def _page(config: Config, language: str, fill: Callable[..., "_Column"]) -> Sheet:
    """Draw one language's page, in the largest type that fits."""
    games = [GAMES[name] for name in config.kiosk.games or GAMES]
    size = 5.6
    while (body := fill(config, games, _Column(language, config, size))).y > BOTTOM:
        size *= 0.97
    titles = " · ".join(game.title for game in games)
    title = titles if len(games) == 1 or fill is _story else body.read(say("How to play"))
    heading = banner(config.look, language, title, body.read(say("Press any button")))
    name, note = languages.available()[language], body.read(say("Translations are model-made."))
    foot = name if language == "en" else f"{name} · {note}"
    footer = fitted(Text((RIGHT, BOTTOM + 3), foot, 2.6, fill=GREY, anchor="end"), 180)
    return Sheet("The kiosk's card", PAGE, [*heading, *body.shapes, footer])


class _Column:
    """Text that is set from the top down, between `left` and `right`."""

    def __init__(self, language: str, config: Config, size: float) -> None:
        self.language, self.size = language, size
        self.accent = with_contrast(config.look.accent or config.look.background or INK, WHITE)
        self.left, self.right, self.y = LEFT, RIGHT, TOP + HEIGHT + 1.8 * size
        self.shapes: list[Shape] = []

    def read(self, *phrases: Phrase) -> str:
        return " ".join(map(reader(self.language), phrases))

    def text(self, *phrases: Phrase, bold: bool = False, indent: float = 0) -> None:
        first = Text((self.left + indent, self.y), self.read(*phrases), self.size, fill=INK)
        lines = paragraph(replace(first, face=BOLD) if bold else first, self.right - first.at[0])
        self.shapes += lines
        self.y = lines[-1].at[1] + 1.75 * self.size

    def heading(self, words: str) -> None:
        self.y += 0.8 * self.size
        self.shapes.append(Text((self.left, self.y), words, 1.7 * self.size, SERIF, self.accent))
        self.y += 2 * self.size

    def step(self, number: int, phrase: Phrase) -> None:
        at = self.left + 0.6 * self.size, self.y
        self.shapes.append(Circle(at, 0.62 * self.size, self.accent))
        self.shapes.append(Text(at, str(number), 0.85 * self.size, BOLD, WHITE, "middle"))
        self.text(phrase, indent=1.8 * self.size)

    def in_halves(self, count: int, inset: float = 0) -> Iterator[int]:
        """Lay out `count` items in two columns, yielding each index. A single one is full width."""
        top = bottom = self.y
        width = (RIGHT - LEFT - 2 * inset + GUTTER) / min(count, 2)
        for index in range(count):
            top = top if index % 2 else bottom
            self.left, self.y = LEFT + inset + index % 2 * width, top
            self.right = self.left + width - GUTTER
            yield index
            bottom = max(bottom, self.y)
        self.left, self.right, self.y = LEFT, RIGHT, bottom


def _body(config: Config, games: Sequence[Game], column: _Column) -> _Column:
    column.text(*how_to_begin(config, games))
    for index in column.in_halves(len(games)):
        _rules(column, games[index], config)
    _buttons(column)
    column.text(when_idle(config.kiosk))
    aids = [WORDS["aids"]["speech" if config.speech.on_request else "large_type"]]
    column.text(*aids, *[WORDS["aids"]["switch"]] * (config.buttons.switch is not None), bold=True)
    column.y -= column.size
    return column


def _story(config: Config, _games: Sequence[Game], column: _Column) -> _Column:
    for words in stories_of(config.look)[column.language]:
        column.y += 0.5 * column.size
        column.text(verbatim(words))
    return column


def _rules(column: _Column, game: Game, config: Config) -> None:
    page, design = page_of(game), design_of(game) if game.has_part("print") else None
    column.heading(game.title)
    if page.aim:
        column.text(page.aim, bold=True)
    steps = list(page.how_to_play_from(_start(game, PLAYERS[0], config)))
    if design and design.quick_play and config.table.quick_play is not False:
        # It takes the place of the steps on moving by hand, which the box of buttons still covers.
        steps = [*dict.fromkeys(design.quick_play if "FORWARD" in it.text else it for it in steps)]
    for number, step in enumerate(steps, 1):
        column.step(number, step)
    column.text(*where_to_start(game, config))
    if design and config.strip.driver != "none":
        column.text(design.lights)
    if design and design.source:
        column.text(design.source)


def _buttons(column: _Column) -> None:
    size, top, behind = column.size, column.y, len(column.shapes)
    column.y += 1.5 * size
    for index in column.in_halves(len(SIX), inset=4):
        name, x = SIX[index], column.left
        column.shapes.append(Group(list(symbol(name)), (x + size, column.y + 0.6 * size), size / 4))
        column.shapes.append(Text((x + 2.6 * size, column.y), name.upper(), size, BOLD, INK))
        column.y += 1.3 * size
        column.text(WORDS["buttons"][name], indent=2.6 * size)
    box = rectangle(LEFT, top, RIGHT - LEFT, column.y - 0.3 * size - top, 4)
    column.shapes.insert(behind, Line(box, GOLD, 0.4, CREAM))
    column.y += 1.3 * size
