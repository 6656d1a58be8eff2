"""Every setting, declared once: its type, limits, default and meaning.

The reader, the starting file and the manual's reference all follow from this. The defaults are the
reference build. A `kind` names the function in `values.py` that reads such a value.
"""

from collections.abc import Callable, Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct


def doc(description: str) -> Meta:
    return Meta(description=description)


def kind(name: str) -> Meta:
    return Meta(extra={"kind": name})


SEATS = 7
MAX_PIXELS = 1000
YEAR = 365 * 24 * 3600

Pin = Annotated[int, Meta(ge=0, le=27), kind("pin")]
Seconds = Annotated[float, Meta(gt=0, le=YEAR)]
Share = Annotated[float, Meta(ge=0, le=1), kind("share")]
Baud = Annotated[int, Meta(ge=300, le=4_000_000)]
SpiPort = Annotated[int, Meta(ge=0, le=1)]
Pixel = Annotated[int, Meta(ge=0, le=MAX_PIXELS - 1)]
File = Annotated[str, kind("file")]
SerialPort = Annotated[str, kind("serial port")]
Host = Annotated[str, kind("host")]
Topic = Annotated[str, kind("topic")]
ButtonName = Literal["roll", "stop", "back", "forward", "next", "undo"]
CueName = Literal[
    "start", "turn", "roll", "bust", "freed", "out", "won",
    "attract", "sleep", "wake", "fault", "mended",
]  # fmt: skip
ColourOrder = Literal[
    "rgb", "rbg", "grb", "gbr", "brg", "bgr",
    "rgbw", "rbgw", "grbw", "gbrw", "brgw", "bgrw", "wrgb",
]  # fmt: skip
PresetName = Literal["reference", "adafruit-bonnet", "waveshare-hat", "tableside-board", "auto"]
# A key's allowed values, where the rest of the program decides them (games and languages).
Choices = Collection[str] | Callable[[], Collection[str]]


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class ButtonsConfig(Section, frozen=True):
    driver: Annotated[
        Literal["pins", "usb", "both"],
        doc("Where the buttons are: on the Pi's pins, on USB (an encoder or a gamepad), or both."),
    ] = "pins"
    usb_devices: Annotated[
        tuple[str, ...],
        Meta(max_length=16),
        doc("USB: take only devices with one of these words in their names. Empty takes them all."),
    ] = ()
    roll: Annotated[Pin, doc("ROLL: rolls the die, and accepts in menus.")] = 5
    stop: Annotated[Pin, doc("STOP: banks a turn, commits a split, and leaves menus.")] = 6
    back: Annotated[Pin, doc("BACK: moves the selected piece back.")] = 27
    forward: Annotated[Pin, doc("FORWARD: moves the selected piece forward.")] = 23
    next: Annotated[Pin, doc("NEXT: selects the next piece.")] = 22
    undo: Annotated[Pin, doc("UNDO: takes a move back, and opens the menu when held.")] = 17
    knob: Annotated[
        bool,
        doc("True for a knob: its A and B are on the back and forward pins, its push on next."),
    ] = False
    staff: Annotated[Pin | None, doc("A button or key switch for a kiosk's service menu.")] = None
    switch: Annotated[Pin | None, doc("The jack for a player's own single switch.")] = None
    active_low: Annotated[
        bool, doc("True if a press joins its pin to ground, false if it joins it to 3.3 V.")
    ] = True
    debounce_ms: Annotated[
        int,
        Meta(ge=0, le=250),
        doc(
            "A switch must stay open this long to count as let go. The self-test proposes a value."
        ),
    ] = 15


class PanelConfig(Section, frozen=True):
    driver: Annotated[
        Literal["ssd1306", "ssd1309", "sh1106", "sh1107", "ssd1322", "none"],
        doc("The panel's chip, or none. Many are sold under a wrong name: the self-test shows it."),
    ] = "ssd1306"
    height: Annotated[
        Literal[64, 128], doc("The panel's height in pixels. Only a square SH1107 has 128.")
    ] = 64
    bus: Annotated[
        Literal["i2c", "spi"], doc("How the panel is wired. An SSD1322 is always on SPI.")
    ] = "i2c"
    i2c_port: Annotated[int, Meta(ge=0, le=99), doc("I2C: the N of /dev/i2c-N.")] = 1
    address: Annotated[
        int,
        Meta(ge=0x08, le=0x77),
        kind("I2C address"),
        doc("I2C: the panel's address, nearly always 0x3C or 0x3D."),
    ] = 0x3C
    spi_port: Annotated[SpiPort, doc("SPI: the bus. An SSD1322 takes 1 if the strip has 0.")] = 0
    spi_device: Annotated[
        int, Meta(ge=0, le=2), doc("SPI: the chip select, 0 for CE0. Only SPI1 has a CE2.")
    ] = 0
    dc_pin: Annotated[Pin, doc("SPI: the pin that the panel's DC is wired to.")] = 24
    reset_pin: Annotated[Pin | None, doc("The pin that the panel's RES is wired to.")] = None
    rotation: Annotated[Literal[0, 180], doc("Degrees by which the picture is turned.")] = 0
    contrast: Annotated[int, Meta(ge=0, le=255), doc("The contrast at full brightness.")] = 255
    dim_seconds: Annotated[Seconds, doc("Idle time until the panel dims, against burn-in.")] = 300
    blank_seconds: Annotated[Seconds, doc("Idle time until it goes dark.")] = 1800


class StripConfig(Section, frozen=True):
    driver: Annotated[
        Literal["spi", "apa102", "adalight", "ddp", "none"],
        doc(
            "WS2812 or SK6812 pixels on the Pi's SPI, APA102 pixels on it, a controller on a "
            "serial port (Adalight), WLED on the network (DDP), or no strip."
        ),
    ] = "spi"
    host: Annotated[
        Annotated[str, kind("host and port")] | None,
        doc("DDP: the controller's name or address, such as wled.local. Its port is usually 4048."),
    ] = None
    port: Annotated[
        SerialPort | None,
        doc("Adalight: the controller's port, best by its /dev/serial/by-id name."),
    ] = None
    baud: Annotated[Baud, doc("Adalight: the speed that the controller is set to.")] = 115200
    spi_port: Annotated[SpiPort, doc("SPI: the bus, which the strip needs to itself.")] = 0
    order: Annotated[
        ColourOrder | None,
        doc(
            "The order in which colours are sent, with a w for a strip that has white LEDs too. "
            "Unset, it is grb on SPI, bgr on APA102, and rgb for a controller."
        ),
    ] = None
    gamma: Annotated[
        float, Meta(ge=1, le=4), doc("Gamma correction. Use 1 if the controller does its own.")
    ] = 2.2
    brightness: Annotated[
        Share, doc("Scales every pixel. WLED halves it, until its Force max brightness is on.")
    ] = 1.0
    max_amps: Annotated[
        float, Meta(gt=0, le=60), doc("A frame that would draw more current is dimmed to fit.")
    ] = 1.5
    layout: Annotated[
        Literal["spiral", "spokes"], doc("One string along the spiral, or a zigzag of 20 spokes.")
    ] = "spiral"
    reversed: Annotated[bool, doc("True if the data enters at the layout's far end.")] = False
    offset: Annotated[Pixel, doc("Pixels that stay dark before the first one in use.")] = 0
    map: Annotated[
        tuple[Pixel, ...], doc("In place of a layout: the pixel of each of the 101 spots.")
    ] = ()


class LedsConfig(Section, frozen=True):
    seats: Annotated[
        tuple[Pin, ...], Meta(max_length=SEATS), doc("One LED for each seat, from seat 1.")
    ] = ()
    warning: Annotated[Pin | None, doc("Lit when the game warns the mover of a danger.")] = None


class LampsConfig(Section, frozen=True):
    roll: Annotated[Pin | None, doc("The pin that lights ROLL.")] = None
    stop: Annotated[Pin | None, doc("The pin that lights STOP.")] = None
    back: Annotated[Pin | None, doc("The pin that lights BACK.")] = None
    forward: Annotated[Pin | None, doc("The pin that lights FORWARD.")] = None
    next: Annotated[Pin | None, doc("The pin that lights NEXT.")] = None
    undo: Annotated[Pin | None, doc("The pin that lights UNDO.")] = None


class BuzzerConfig(Section, frozen=True):
    pin: Annotated[
        Pin | None,
        doc("The pin that drives it. With USB buttons and no panel, the default is none."),
    ] = 12
    driver: Annotated[
        Literal["passive", "active"],
        doc("A passive buzzer plays tunes. An active one has one note, and beeps their rhythm."),
    ] = "passive"
    active_low: Annotated[
        bool, doc("True for an active buzzer's module that sounds when its pin is low.")
    ] = False


class SpeechConfig(Section, frozen=True):
    enabled: Annotated[bool, doc("Speak, until somebody changes Speech in the menu.")] = False
    on_request: Annotated[bool, doc("Offer it to visitors. False with no speaker.")] = True
    device: Annotated[
        str, doc('The ALSA device, as `aplay -L` names it, such as "plughw:CARD=Device".')
    ] = "default"
    words_per_minute: Annotated[int, Meta(ge=80, le=450), doc("How fast it speaks.")] = 175


class CuesConfig(Section, frozen=True):
    osc: Annotated[
        tuple[Annotated[str, kind("receiver")], ...],
        Meta(max_length=8),
        doc("Who is sent each cue over OSC, such as 192.168.1.20:53000. Empty sends none."),
    ] = ()
    pin: Annotated[Pin | None, doc("A pin that gives a pulse, to close a relay.")] = None
    pulse_on: Annotated[tuple[CueName, ...], doc("The cues that give that pulse.")] = ("won",)
    pulse_seconds: Annotated[float, Meta(gt=0, le=3600), doc("How long the pulse lasts.")] = 0.5
    active_low: Annotated[bool, doc("True for a relay that closes when its pin is low.")] = False

    @property
    def in_use(self) -> bool:
        return bool(self.osc) or self.pin is not None


class SeatsConfig(Section, frozen=True):
    names: Annotated[
        tuple[Annotated[str, kind("name")], ...],
        Meta(max_length=SEATS),
        doc('Names from seat 1, such as ["Ana", "Bo"]. Further seats go by their numbers.'),
    ] = ()
    colours: Annotated[
        tuple[Annotated[str, kind("colour")], ...],
        Meta(max_length=SEATS),
        doc("Colours from seat 1, to match the pieces. Further seats get ones that are left."),
    ] = ("red", "blue", "white", "magenta", "green", "cyan", "violet")


class GeneralConfig(Section, frozen=True):
    language: Annotated[
        str, kind("language"), doc('The language to start in, such as "es", "fr" or "de".')
    ] = "en"
    catalogues: Annotated[
        tuple[Annotated[str, kind("catalogue")], ...], doc('Languages, such as ["nl.po"].')
    ] = ()
    quick_play: Annotated[
        bool | None,
        doc("The usual move needs no press. Unset, it is on for fingers and off for `PRESS`."),
    ] = None
    large_type: Annotated[bool, doc("Nothing needed for play is under 12 pixels high.")] = False
    start: Annotated[
        Literal["published", "fair"], doc("The starting spaces that setup offers, and `NEW` uses.")
    ] = "published"
    pieces: Annotated[
        Literal["hand", "lights"], doc("Players move real pieces, or the lights are the pieces.")
    ] = "hand"


class KioskConfig(Section, frozen=True):
    enabled: Annotated[bool, doc("Run as an exhibit, with the settings locked away.")] = False
    idle_seconds: Annotated[Seconds, doc("Time without a press until it warns the visitor.")] = 45
    warning_seconds: Annotated[
        float, Meta(ge=0, le=YEAR), doc("The countdown from that warning until the game is ended.")
    ] = 20
    games: Annotated[
        tuple[Annotated[str, kind("game")], ...],
        doc("The names of the games on offer, in a list. Empty offers them all."),
    ] = ()
    languages: Annotated[
        tuple[Annotated[str, kind("language")], ...], doc("Those on offer. Empty is all.")
    ] = ()
    short_games: Annotated[bool, doc("Start near the end, for games of a minute or two.")] = True
    quick_start: Annotated[
        bool,
        doc("Start the longer of the short games nearer the end, to keep all under two minutes."),
    ] = False
    seats: Annotated[int, Meta(ge=2, le=SEATS), doc("The most players in one game.")] = 4
    computer: Annotated[
        Literal["easy", "medium", "hard"], doc("How well it plays against a lone visitor.")
    ] = "easy"
    code: Annotated[
        tuple[ButtonName, ...],
        Meta(max_length=32),
        doc("At least 8 presses that open the service menu after holding UNDO. Empty disables it."),
    ] = ()
    hours: Annotated[
        tuple[Annotated[str, kind("hours")], ...],
        Meta(max_length=50),
        doc('It sleeps outside these, such as ["tue-fri 09:30-17:00"]. Empty is always open.'),
    ] = ()
    closed: Annotated[
        tuple[Annotated[str, kind("dates")], ...],
        Meta(max_length=200),
        doc('Days on which it sleeps, such as ["2027-04-02", "12-24..12-26"].'),
    ] = ()
    special_hours: Annotated[
        tuple[Annotated[str, kind("special hours")], ...],
        Meta(max_length=200),
        doc('Days with hours of their own, such as ["12-31 10:00-14:00"].'),
    ] = ()

    @property
    def has_calendar(self) -> bool:
        return self.enabled and bool(self.hours or self.closed or self.special_hours)


class LookConfig(Section, frozen=True):
    title: Annotated[
        Annotated[str, kind("title")] | None, doc("The name of the exhibit or of the museum.")
    ] = None
    invitation: Annotated[
        tuple[Annotated[str, kind("invitation")], ...],
        Meta(max_length=20),
        doc('Words to draw visitors in, such as ["Try your luck!", "de: Spiel mit!"].'),
    ] = ()
    stories: Annotated[
        tuple[Annotated[str, kind("story")], ...],
        doc('Such as ["story.nl.txt"].'),
    ] = ()
    logo: Annotated[
        Annotated[str, kind("picture")] | None,
        doc("The logo. The panel shows its shapes in one colour."),
    ] = None
    background: Annotated[
        Annotated[str, kind("any colour")] | None,
        doc("Behind the title. The rest of the page gets a dark shade of it."),
    ] = None
    accent: Annotated[
        Annotated[str, kind("any colour")] | None,
        doc("For headings. It is made lighter or darker where it could not be read."),
    ] = None

    @property
    def in_use(self) -> bool:
        return self != LookConfig()


class OnlookersConfig(Section, frozen=True):
    advice: Annotated[
        Literal["before", "after"], doc("Show a choice's chances before it is made, or only after.")
    ] = "after"
    hdmi: Annotated[
        Literal["off", "onlookers", "table"], doc("What the Pi's own monitor shows.")
    ] = "off"
    hdmi_top: Annotated[Literal["up", "left", "right", "down"], doc("Where its top points.")] = "up"


class ControlConfig(Section, frozen=True):
    port: Annotated[SerialPort | None, doc("The serial port to speak it on.")] = None
    baud: Annotated[Baud, doc("That port's speed.")] = 115200
    line_timeout_ms: Annotated[
        int,
        Meta(ge=0, le=5000),
        doc(
            "For a controller that sends no line ending: the silence that ends a command. 0 is off."
        ),
    ] = 0
    tcp: Annotated[
        Annotated[str, kind("address")] | None,
        doc("Also listen here, with no password. A port alone serves only this machine."),
    ] = None


class WebConfig(Section, frozen=True):
    address: Annotated[
        Annotated[str, kind("address or off")] | None,
        doc("Where to serve it. Unset, it is off, or on loopback with --virtual."),
    ] = None
    invite: Annotated[
        Annotated[str, kind("address or off")] | None,
        doc("Where Invite phones serves it. Unset, that is 0.0.0.0:8643, unless address is off."),
    ] = None
    token_file: Annotated[
        File | None, doc("A file that holds the token which a page must give to play.")
    ] = None
    hosts: Annotated[
        tuple[Host, ...], doc("Further host names by which the page may be asked for.")
    ] = ()
    frame_origins: Annotated[
        tuple[Annotated[str, kind("origin")], ...],
        Meta(max_length=20),
        doc('The sites that may show the page in a frame, such as ["http://signage.local:8080"].'),
    ] = ()
    owner_code: Annotated[
        str | None,
        doc("A lasting code for the settings page, for a table with no panel to show one."),
    ] = None

    @property
    def is_always_on(self) -> bool:
        return self.address not in (None, "off")

    @property
    def address_for_phones(self) -> str | None:
        address = self.invite or ("off" if self.address == "off" else "0.0.0.0:8643")
        return None if address == "off" else address


class MqttConfig(Section, frozen=True):
    host: Annotated[Host | None, doc("The broker. Unset, MQTT is off.")] = None
    port: Annotated[
        Annotated[int, Meta(ge=1, le=65535)] | None,
        doc("The broker's port. Unset, it is 1883, or 8883 with TLS."),
    ] = None
    name: Annotated[
        Annotated[str, kind("topic level")] | None,
        doc("This table's name in the fleet. Unset, it is the host name."),
    ] = None
    prefix: Annotated[Topic, doc("What the fleet's topics begin with.")] = "tableside"
    username: Annotated[str | None, doc("The user to log in as.")] = None
    password_file: Annotated[File | None, doc("A file that holds that user's password.")] = None
    tls: Annotated[bool, doc("Encrypt the connection, and check the broker's certificate.")] = False
    ca_file: Annotated[
        File | None, doc("TLS: the certificates to trust, in place of the system's.")
    ] = None
    cues: Annotated[bool, doc("Publish each cue, such as a win, as it happens.")] = True
    days: Annotated[bool, doc("Publish three months of counts, for a report on the fleet.")] = False
    commands: Annotated[bool, doc("Obey RESET, SLEEP and WAKE from the broker.")] = False
    home_assistant: Annotated[bool, doc("Announce the table to Home Assistant.")] = True
    discovery_prefix: Annotated[Topic, doc("Where Home Assistant listens.")] = "homeassistant"


class HistoryConfig(Section, frozen=True):
    keep_games: Annotated[
        int, Meta(ge=1, le=1_000_000), doc("The most games to keep. The oldest go first.")
    ] = 10_000
    keep_days: Annotated[int, Meta(ge=1, le=36_500), doc("The most days to keep counts of.")] = 1100


class WifiConfig(Section, frozen=True):
    name: Annotated[str | None, doc("The network to join.")] = None
    password: Annotated[
        str | None,
        doc("Its password, if any. On the card, stars replace it once it is read."),
    ] = None
    country: Annotated[
        Annotated[str, kind("country")] | None,
        doc("Where the table stands. The law there says which channels it may use."),
    ] = None


class ClockConfig(Section, frozen=True):
    zone: Annotated[
        Annotated[str, kind("time zone")] | None,
        doc("The time zone, for opening hours and dates. Unset, the system's stays."),
    ] = None
    chip: Annotated[
        Literal["none", "ds3231", "ds1307", "pcf8523"],
        doc("A real-time clock module on the I2C pins. A Pi 5's own clock needs no setting."),
    ] = "none"


class Config(Section, frozen=True):
    preset: Annotated[
        PresetName, doc("The board to start from. Any other key overrides what it sets.")
    ] = "reference"
    buttons: Annotated[ButtonsConfig, doc("The buttons, and the pin of each.")] = ButtonsConfig()
    panel: Annotated[PanelConfig, doc("The OLED screen.")] = PanelConfig()
    strip: Annotated[StripConfig, doc("The lights on the board.")] = StripConfig()
    leds: Annotated[
        LedsConfig, doc("Plain LEDs, each from its pin through a resistor to ground.")
    ] = LedsConfig()
    lamps: Annotated[
        LampsConfig, doc("Lamps in the buttons, each lit when a press would do something.")
    ] = LampsConfig()
    buzzer: Annotated[BuzzerConfig, doc("The buzzer.")] = BuzzerConfig()
    speech: Annotated[SpeechConfig, doc("The table's voice, on a loudspeaker.")] = SpeechConfig()
    seats: Annotated[SeatsConfig, doc("Who sits where.")] = SeatsConfig()
    table: Annotated[GeneralConfig, doc("The table as a whole.")] = GeneralConfig()
    kiosk: Annotated[KioskConfig, doc("An unattended exhibit.")] = KioskConfig()
    look: Annotated[
        LookConfig, doc("A museum's own look, on the attract screen, the page and the cards.")
    ] = LookConfig()
    onlookers: Annotated[OnlookersConfig, doc("The view for onlookers.")] = OnlookersConfig()
    control: Annotated[ControlConfig, doc("The control protocol, for show controllers.")] = (
        ControlConfig()
    )
    cues: Annotated[CuesConfig, doc("Tell a room's lights and sound what happens.")] = CuesConfig()
    web: Annotated[WebConfig, doc("The table in a browser.")] = WebConfig()
    mqtt: Annotated[MqttConfig, doc("Reports to an MQTT broker, for a fleet of tables.")] = (
        MqttConfig()
    )
    history: Annotated[HistoryConfig, doc("How much is kept, as SD cards wear out.")] = (
        HistoryConfig()
    )
    wifi: Annotated[WifiConfig, doc("The Wi-Fi of an installed table.")] = WifiConfig()
    clock: Annotated[ClockConfig, doc("The clock of an installed table.")] = ClockConfig()

    def languages_on_offer(self, available: Collection[str]) -> list[str]:
        chosen = dict.fromkeys(self.kiosk.languages if self.kiosk.enabled else ())
        return [code for code in chosen if code in available] or list(available)
