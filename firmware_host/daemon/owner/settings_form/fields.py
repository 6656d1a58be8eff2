"""Every setting as its owner sees it: a label, help, an example, and what it depends on.

The order here is the page's. Limits and defaults are in `config.schema`, and the control follows
from the type there, unless a field names an `editor` of settings-controls.js.
"""

from collections.abc import Mapping
from typing import NamedTuple

from firmware_host.table import SIX_BUTTONS, Phrase, say, verbatim


class Need(NamedTuple):
    """A setting has an effect only if `key` has one of these values or, with none, any value."""

    key: str
    values: tuple[str | bool, ...] = ()


class Field(NamedTuple):
    key: str
    label: Phrase
    help: Phrase
    example: Phrase | str = ""  # of the value, or of one item of a list
    editor: str = ""
    names: Mapping[str, Phrase] = {}  # of its choices. The others show in capitals
    needs: tuple[Need, ...] = ()


class Section(NamedTuple):
    name: str
    title: Phrase
    fields: tuple[Field, ...]


def section(name: str, title: Phrase, *fields: Field) -> Section:
    return Section(name, title, fields)


def only_if(need: Need, *fields: Field) -> list[Field]:
    return [field._replace(needs=(need, *field.needs)) for field in fields]


KIOSK = Need("kiosk.enabled", (True,))
_NONE = {"none": say("Not fitted")}
_ITS_PIN = say("The pin that it is wired to.")
_AS_THE_OTHER_END = say("It has to match the device at the other end.")
_CUES = {
    "start": say("A game begins"), "turn": say("A turn begins"), "roll": say("The die is rolled"),
    "bust": say("A turn is lost"), "freed": say("A piece comes free"),
    "out": say("A player is out"), "won": say("A game is won"), "attract": say("The demo begins"),
    "sleep": say("The table goes to sleep"), "wake": say("The table wakes"),
    "fault": say("A part fails"), "mended": say("All parts work again"),
}  # fmt: skip

# fmt: off
BASICS = [section("basics", say("The basics"),
    Field("table.language", say("Language of the table"),
          say("Players and visitors can still choose another for themselves.")),
    Field("look.title", say("Title"),
          say("The name of your table, exhibit or museum."), say("Dice Through the Ages")),
    Field("look.logo", say("Logo"),
          say("A PNG or JPEG picture. It shows in browsers, and on a kiosk's own screen.")),
    Field("seats.names", say("Players' names"),
          say("Who usually sits where, from the next game on."), "Ana", "names"),
    Field("kiosk.enabled", say("Kiosk mode"),
          say("For an exhibit: the table invites visitors, resets itself and hides its menu.")),
    *only_if(KIOSK, Field("kiosk.code", say("Staff code"),
          say("Tap 8 or more buttons. To open the service menu at the table, wait until no game "
              "is on, hold UNDO for a second, let go, then press the code."), editor="presses")),
)]

MORE = [
    section("play", say("Playing"),
        Field("table.large_type", say("Large type"),
              say("For reading from across the table. Less is shown at a time.")),
        Field("table.pieces", say("Pieces"), say("With a lit board, nothing need be moved."),
              names={"hand": say("By hand"), "lights": say("The lights")},
              needs=(Need("kiosk.enabled", (False,)),)),
        Field("table.start", say("Starting spaces"),
              say("The fair ones give every seat about the same chance."),
              names={"published": say("As published"), "fair": say("Fair")}),
        Field("table.quick_play", say("Quick play"),
              say("The usual move needs no press. If not set, it is on, except for scripts."),
              names={"true": say("On"), "false": say("Off")}),
    ),
    section("hours", say("Opening hours"), *only_if(KIOSK,
        Field("kiosk.hours", say("Weekly hours"),
              say("Outside these the table is dark. With none, it is always open."),
              editor="hours"),
        Field("kiosk.closed", say("Closed days"),
              say("Holidays, and other days on which it stays dark."), editor="dates"),
        Field("kiosk.special_hours", say("Days with other hours"),
              say("On these days, they replace the weekly hours."), editor="datedHours"),
    )),
    section("languages", say("Languages and story"),
        Field("table.catalogues", say("Your own languages"),
              say("A translated catalogue for each, named by its code."), "nl.po"),
        Field("kiosk.languages", say("Languages on offer"),
              say("In this order. With none, all are offered."), editor="choices", needs=(KIOSK,)),
        Field("look.stories", say("Story"),
              say("A text file for each language, of up to 1500 characters. Leave an empty line "
                  "between paragraphs, and end with the credits."), "story.en.txt"),
    ),
    section("look", say("Colours and invitation"),
        Field("look.invitation", say("Invitation"),
              say("A few words that draw visitors in. Each language can have its own."),
              say("Try your luck!"), "invitations"),
        Field("look.background", say("Background colour"),
              say("Behind the title, in browsers and on printed cards."), "#7a1f2b", "colour"),
        Field("look.accent", say("Colour of headings"),
              say("It is made lighter or darker where it could not be read."), "#edc970", "colour"),
        Field("seats.colours", say("Players' colours"),
              say("Match them to your pieces."), editor="colours"),
    ),
    section("onlookers", say("For onlookers"),
        Field("onlookers.advice", say("Show the best choice"),
              say("Before, players who can see the screen may copy it."),
              names={"before": say("Before it is made"), "after": say("After it is made")}),
        Field("onlookers.hdmi", say("Monitor on HDMI"), say("It needs the image with a browser."),
              names={"off": say("Off"), "onlookers": say("For onlookers"), "table": say("Table")}),
        Field("onlookers.hdmi_top", say("The monitor's top edge"), say("For one that is turned."),
              names={"up": say("At the top"), "left": say("On the left"),
                     "right": say("On the right"), "down": say("At the bottom")}),
    ),
    section("visitors", say("Visitors' games"), *only_if(KIOSK,
        Field("kiosk.games", say("Games on offer"), say("With none ticked, all are offered.")),
        Field("kiosk.seats", say("Most players"), say("In one game, from 2 to 7.")),
        Field("kiosk.computer", say("The computer's strength"),
              say("How well it plays against a lone visitor."),
              names={"easy": say("Easy"), "medium": say("Medium"), "hard": say("Hard")}),
        Field("kiosk.short_games", say("Short games"),
              say("They start near the end, and take a minute or two.")),
        Field("kiosk.quick_start", say("Even shorter games"),
              say("The longer of the short games starts nearer still to its end."),
              needs=(Need("kiosk.short_games", (True,)),)),
        Field("kiosk.idle_seconds", say("Seconds until a warning"),
              say("How long it waits for a press. Allow more for slow readers.")),
        Field("kiosk.warning_seconds", say("Seconds of countdown"),
              say("From that warning until the game is ended.")),
    )),
    section("speech", say("Speech"),
        Field("speech.enabled", say("Speak aloud"),
              say("The table says what happens. It needs a loudspeaker.")),
        Field("speech.on_request", say("Speech on request"),
              say("Visitors may turn it on. Switch this off if there is no loudspeaker.")),
        Field("speech.words_per_minute", say("Words per minute"), say("From 80 to 450.")),
        Field("speech.device", say("Sound output"),
              say("The loudspeaker's name in ALSA."), "plughw:CARD=Device"),
    ),
    section("network", say("Wi-Fi"),
        Field("wifi.name", say("Wi-Fi name"), say("The network to join.")),
        Field("wifi.password", say("Wi-Fi password"), say("An open network has none.")),
        Field("wifi.country", say("Country"), say("Its law says which channels may be used."),
              editor="country"),
    ),
    section("clock", say("Clock"),
        Field("clock.zone", say("Time zone"), say("For opening hours, and the dates of games.")),
        Field("clock.chip", say("Clock module"),
              say("It keeps the time without power. A Pi 5 needs none."), names=_NONE),
    ),
]

TECHNICAL = [
    section("board", say("Board"),
        Field("preset", say("Ready-made board"),
              say("It sets the buttons and the screen, except where they are changed below."),
              names={"reference": say("The reference build"), "auto": say("Find the parts"),
                     "tableside-board": say("The Tableside board"),
                     "adafruit-bonnet": verbatim("Adafruit OLED Bonnet"),
                     "waveshare-hat": verbatim("Waveshare OLED HAT")}),
    ),
    section("buttons", say("Buttons"),
        Field("buttons.driver", say("Buttons' connection"),
              say("USB is for an arcade encoder or a gamepad."),
              names={"pins": say("The Pi's pins"), "both": say("Pins and USB")}),
        *only_if(Need("buttons.driver", ("usb", "both")),
            Field("buttons.usb_devices", say("USB devices"),
                  say("Only those with one of these words in their name. With none, all."),
                  "Gamepad")),
        *only_if(Need("buttons.driver", ("pins", "both")),
            *(Field(f"buttons.{it}", say("{button} button", button=it.name), _ITS_PIN)
              for it in SIX_BUTTONS),
            Field("buttons.knob", say("Rotary knob"),
                  say("Its A and B take the pins of BACK and FORWARD, and its push that of NEXT.")),
        ),
        Field("buttons.staff", say("Staff button"),
              say("A hidden button or key switch that opens the service menu.")),
        Field("buttons.switch", say("Single switch"), say("The jack for a player's own switch.")),
        Field("buttons.active_low", say("Buttons join to ground"),
              say("Switch this off if a press joins its pin to 3.3 V.")),
        Field("buttons.debounce_ms", say("Debounce, in milliseconds"),
              say("Raise it if one press counts twice. The self-test proposes a value.")),
    ),
    section("panel", say("Screen"),
        Field("panel.driver", say("Kind of screen"),
              say("Many are sold under a wrong name. The self-test shows it."), names=_NONE),
        *only_if(Need("panel.driver", ("ssd1306", "ssd1309", "sh1106", "sh1107", "ssd1322")),
            Field("panel.rotation", say("Rotation, in degrees"),
                  say("Change it if the picture is upside down.")),
            Field("panel.contrast", say("Contrast"), say("At full brightness, from 0 to 255.")),
            Field("panel.height", say("Height, in pixels"), say("Only a square SH1107 has 128.")),
            Field("panel.bus", say("Screen's connection"), say("An SSD1322 is always on SPI.")),
            Field("panel.reset_pin", say("Screen's RES pin"), _ITS_PIN),
            *only_if(Need("panel.bus", ("i2c",)),
                Field("panel.i2c_port", say("I2C bus"), say("Nearly always 1.")),
                Field("panel.address", say("I2C address"),
                      say("It is often printed on the back."), "0x3D")),
            *only_if(Need("panel.bus", ("spi",)),
                Field("panel.spi_port", say("Screen's SPI bus"), say("0 or 1.")),
                Field("panel.spi_device", say("SPI select line"),
                      say("0 for CE0. Only bus 1 has a CE2.")),
                Field("panel.dc_pin", say("Screen's DC pin"), _ITS_PIN)),
        ),
        *only_if(Need("kiosk.enabled", (False,)),
            Field("panel.dim_seconds", say("Seconds until it dims"),
                  say("While nobody plays. This keeps the picture from burning in.")),
            Field("panel.blank_seconds", say("Seconds until it goes dark"),
                  say("Any button wakes it."))),
    ),
    section("strip", say("Board lights"),
        Field("strip.driver", say("Kind of lights"), say("What lights the board's spaces."),
              names={"spi": verbatim("WS2812 / SK6812"), "adalight": verbatim("Adalight"),
                     "ddp": verbatim("WLED"), **_NONE}),
        *only_if(Need("strip.driver", ("spi", "apa102", "adalight", "ddp")),
            Field("strip.brightness", say("Brightness of the lights"),
                  say("WLED halves it, until its Force max brightness is on."), editor="share"),
            Field("strip.max_amps", say("Most current, in amperes"),
                  say("The lights are dimmed to stay within it.")),
            Field("strip.order", say("Order of colours"),
                  say("Change it if the colours are wrong. W is for lights with a white LED.")),
            Field("strip.gamma", say("Gamma correction"),
                  say("Use 1 if the controller does its own.")),
            Field("strip.layout", say("Path of the lights"), say("How they lie under the board."),
                  names={"spiral": say("Along the spiral"), "spokes": say("Zigzag of 20 spokes")}),
            Field("strip.reversed", say("Reversed"), say("The data enters at the far end.")),
            Field("strip.offset", say("Lights to skip"),
                  say("They stay dark, before the first one in use.")),
            Field("strip.map", say("A path of your own"),
                  say("The light's number for each of the 101 spaces, with commas between."),
                  editor="text"),
        ),
        *only_if(Need("strip.driver", ("spi", "apa102")),
            Field("strip.spi_port", say("Lights' SPI bus"), say("0 or 1."))),
        *only_if(Need("strip.driver", ("ddp",)),
            Field("strip.host", say("WLED's address"), say("Its name or IP address."),
                  "wled.local")),
        *only_if(Need("strip.driver", ("adalight",)),
            Field("strip.port", say("Adalight's serial port"), say("The device's path."),
                  "/dev/ttyACM0"),
            Field("strip.baud", say("Adalight's baud rate"), _AS_THE_OTHER_END)),
    ),
    section("leds", say("LEDs and lamps"),
        Field("leds.seats", say("Seat lights"), say("The pin of each seat's LED."), editor="pins"),
        Field("leds.warning", say("Warning LED"), say("Lit when the game warns of a danger.")),
        *(Field(f"lamps.{it}", say("Lamp in {button}", button=it.name), _ITS_PIN)
          for it in SIX_BUTTONS),
    ),
    section("buzzer", say("Buzzer"),
        Field("buzzer.pin", say("Buzzer's pin"), _ITS_PIN),
        *only_if(Need("buzzer.pin"),
            Field("buzzer.driver", say("Kind of buzzer"),
                  say("A passive one plays tunes. An active one has only one note."),
                  names={"passive": say("Passive"), "active": say("Active")}),
            Field("buzzer.active_low", say("Sounds when its pin is low"),
                  say("Some modules work this way round."),
                  needs=(Need("buzzer.driver", ("active",)),))),
    ),
    section("web", say("Browsers"),
        Field("web.address", say("Address of the page"),
              say("Where the table always serves its page."), "0.0.0.0:8642"),
        Field("web.invite", say("Address for invited phones"),
              say("Used while phones are invited, and for these settings."), "0.0.0.0:8643"),
        Field("web.owner_code", say("Permanent code for this page"),
              say("For a table with no screen to show one. At least 8 characters.")),
        Field("web.token_file", say("Access key file"),
              say("A text file with the key that a browser needs to play: 12 to 200 characters.")),
        Field("web.hosts", say("Other names of this table"),
              say("By which browsers may ask for it."), "dice.museum.example"),
        Field("web.frame_origins", say("Sites that may embed the page"),
              say("Such as your digital signage."), "http://signage.local:8080"),
    ),
    section("control", say("Show controller"),
        Field("control.tcp", say("Address for commands"),
              say("It has no password. A port alone serves only this machine."), "7000"),
        Field("control.port", say("Serial port for commands"), say("The device's path."),
              "/dev/ttyUSB0"),
        *only_if(Need("control.port"),
            Field("control.baud", say("Controller's baud rate"), _AS_THE_OTHER_END)),
        Field("control.line_timeout_ms", say("Silence that ends a command, in milliseconds"),
              say("For a controller that sends no line ending. 0 is off.")),
    ),
    section("cues", say("Room lights and sound"),
        Field("cues.osc", say("OSC receivers"), say("Each is told what happens in the game."),
              "192.168.1.20:53000"),
        Field("cues.pin", say("Relay's pin"), say("It gives a pulse, to close a relay.")),
        *only_if(Need("cues.pin"),
            Field("cues.pulse_on", say("When to pulse"), say("Tick any number."), names=_CUES),
            Field("cues.pulse_seconds", say("Seconds of pulse"), say("How long it stays closed.")),
            Field("cues.active_low", say("Closes when its pin is low"),
                  say("Some modules work this way round."))),
    ),
    section("mqtt", say("MQTT and Home Assistant"),
        Field("mqtt.host", say("MQTT broker"), say("Its name or IP address."), "broker.local"),
        *only_if(Need("mqtt.host"),
            Field("mqtt.port", say("Broker's port"), say("If empty, 1883, or 8883 with TLS.")),
            Field("mqtt.username", say("User name"), say("For logging in to the broker.")),
            Field("mqtt.password_file", say("Password file"),
                  say("A text file that holds only that user's password.")),
            Field("mqtt.tls", say("Encrypt with TLS"), say("The broker's certificate is checked.")),
            Field("mqtt.ca_file", say("Certificates to trust"),
                  say("A PEM file, in place of the system's own.")),
            Field("mqtt.name", say("Name in the fleet"),
                  say("If empty, the table's name on the network."), "hall-2"),
            Field("mqtt.prefix", say("Start of the topics"),
                  say("The same for all tables of a fleet."), "museum/tables"),
            Field("mqtt.cues", say("Publish events"), say("Such as a win, as it happens.")),
            Field("mqtt.days", say("Publish visitor counts"),
                  say("Of three months, for a report on the fleet.")),
            Field("mqtt.commands", say("Obey the broker"),
                  say("It may reset the table, send it to sleep and wake it.")),
            Field("mqtt.home_assistant", say("Show in Home Assistant"),
                  say("The table appears there by itself.")),
            Field("mqtt.discovery_prefix", say("Home Assistant's topic"),
                  _AS_THE_OTHER_END, needs=(Need("mqtt.home_assistant", (True,)),)),
        ),
    ),
    section("history", say("Storage"),
        Field("history.keep_games", say("Games to keep"), say("Older ones are deleted for good.")),
        Field("history.keep_days", say("Days of visitor counts to keep"),
              say("Older ones are deleted for good.")),
    ),
]
# fmt: on

GROUPS = {say("The basics"): BASICS, say("More settings"): MORE, say("For technicians"): TECHNICAL}
SECTIONS = {it.name: it for sections in GROUPS.values() for it in sections}
FIELDS = {field.key: field for it in SECTIONS.values() for field in it.fields}
