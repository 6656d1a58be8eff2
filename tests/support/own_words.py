"""A Dutch museum's files. The Dutch is model-made."""

DUTCH = """\
msgid ""
msgstr "Language: nl\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "English"
msgstr "Nederlands"

msgid "Press any button"
msgstr "Druk op een knop"

#, python-brace-format
msgid "Seat {seat}"
msgstr "Plaats {seat}"

msgid "One more roll?"
msgstr "Nog één worp?"

msgid "How to play"
msgstr "Zo speel je"

msgid "Coins"
msgstr "<b>Munten</b> & co"
"""
STORY = [
    "Al vijfduizend jaar gooien mensen met dobbelstenen, en nog steeds wint niet altijd de beste.",
    "Eén op de zes worpen is een <b>1</b>. Durf jij {seat} nog?",
    "Tekst: Museum Zoë",
]
STORY_FILE = "\n\n".join(STORY).replace(" en nog", "\nen nog") + "\n"
CONFIG = """
table.language = "nl"
table.catalogues = ["nl.po"]
kiosk.enabled = true
kiosk.languages = ["nl", "en"]
look.stories = ["story.nl.txt"]
look.invitation = ["nl: Waag je kans!"]
"""


def museum(folder, config=CONFIG, catalogue=DUTCH, story=STORY_FILE):
    """Write the files, and return the config's path."""
    folder.mkdir(exist_ok=True)
    for name, text in {"config.toml": config, "nl.po": catalogue, "story.nl.txt": story}.items():
        (folder / name).write_text(text, "utf-8")
    return folder / "config.toml"
