"""A Wi-Fi name or password is read exactly, or refused with the way to write it."""

import json
import tomllib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.cli.main import main
from firmware_host.config import load_config
from firmware_host.config.tolerant_toml import entries
from firmware_host.config.writer import layer_text

OTHERS = {"name": "country = 'GB'", "password": "country = 'GB'\nname = 'Home'"}


@pytest.fixture
def refusal(file, capsys):
    """What `tableside config` says against a file."""

    def refusal(text):
        file.write_text(text, "utf-8")
        assert main(["config", str(file)]) == 1
        return capsys.readouterr().err.replace(str(file), "FILE").removeprefix("tableside: ")

    return refusal


def with_value(key, typed):
    return f"[wifi]\n{key} = {typed}\n{OTHERS[key]}\n"


QUOTINGS = ['"{}"', "'{}'", "\u201c{}\u201d", "{}"]
DROPPED, KEPT = "\u200b\u200e\u2060\xad\ufeff", "\xa0\u202f\u200d\u2013\u2014\u2026\ufffd"


@pytest.mark.parametrize("quoted", QUOTINGS)
@pytest.mark.parametrize(
    ("key", "added"), [*product(["name"], DROPPED), *product(["password"], DROPPED + KEPT)]
)
def test_what_an_editor_puts_in_is_named_and_its_escape_is_taken(load, refusal, key, quoted, added):
    message = refusal(with_value(key, quoted.format(f"Secret{added}place")))
    escape = f"\\u{ord(added):04x}"
    assert message.startswith(f"FILE:2: wifi.{key}: it holds a character that editors put in")
    assert (f"write {escape} " in message, "Secret" in message) == (True, False)
    wifi = load(with_value(key, f'"Secret{escape}place"')).wifi
    assert getattr(wifi, key) == f"Secret{added}place"


@pytest.mark.parametrize("quoted", QUOTINGS[:3])
@pytest.mark.parametrize("added", KEPT + "\u2019")
def test_a_name_that_an_earlier_release_took_as_it_is_gets_a_warning(load, caplog, quoted, added):
    name = f"Bob{added}s place"
    assert load(with_value("name", quoted.format(name))).wifi.name == name
    assert f"write \\u{ord(added):04x} " in caplog.text


@pytest.mark.parametrize("key", OTHERS)
@pytest.mark.parametrize(
    "typed",
    [
        '"secret"place"',
        'secret"place',
        "secret's place",
        "secret=place",
        r'"secret\place"',
        r'"secret\table"',
    ],
)
def test_a_quote_a_backslash_or_a_hash_gets_the_way_to_write_it(refusal, key, typed):
    message = refusal(with_value(key, typed))
    assert (r'write \" for a " and \\ for a \,' in message, "secret" in message) == (True, False)


@pytest.mark.parametrize("key", OTHERS)
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"say \"hi\" \\ #1"', 'say "hi" \\ #1'),
        (r"""'say "hi" \n #1'""", r'say "hi" \n #1'),
        ('" two  blanks "', " two  blanks "),
        ("two  blanks \t\xa0", "two  blanks"),
        ('\xa0"our place"\u200b  # Bob\u2019s \u2013 "new"', "our place"),
        ("our place # the router", "our place"),
        ('"our place" # on the 7"', "our place"),
        ("\u201cour place\u201d", "our place"),
        ('"our place\\"', "our place\\"),
        ("0012345678", "0012345678"),
        ('"Ana\u2019s iPhone"', "Ana\u2019s iPhone"),
        ('"Cafe\u0301 Noir"', "Caf\xe9 Noir"),
        ('"Art \U0001f469\u200d\U0001f3a8"', "Art \U0001f469\u200d\U0001f3a8"),
    ],
)
def test_what_is_plain_is_read_exactly(load, key, typed, meant):
    assert getattr(load(with_value(key, typed)).wifi, key) == meant


@pytest.mark.parametrize("typed", ['"secret place"#2"', "secret place #B"])
def test_what_may_be_cut_short_at_a_hash_is_never_taken_in_silence(load, refusal, caplog, typed):
    assert r'write \" for a "' in refusal(with_value("password", typed))
    assert load(with_value("name", typed)).wifi.name == "secret place"
    assert r'write \" for a "' in caplog.text


@pytest.mark.parametrize("typed", ['"it\u2019s a secret"', '"a \u200bsecret"', "a secret #here"])
def test_a_table_still_starts_on_a_password_that_an_earlier_release_took(load, caplog, typed):
    assert "secret" in load(with_value("password", typed)).wifi.password
    assert ("wifi.password: it" in caplog.text, "secret" in caplog.text) == (True, False)


@given(st.text("a \"'\\#\xa0\u200b\u200d\u2019e\u0301\U0001f3a8", min_size=1, max_size=8))
def test_a_name_from_the_settings_page_is_stored_exactly(name):
    text = layer_text({"wifi.name": name})
    assert next(entries(text)).value == tomllib.loads(text)["wifi"]["name"] == name


def test_a_name_that_an_earlier_release_stored_still_loads(tmp_path):
    name = "Bob\u2019s\xa0place"
    text = f'wifi.name = {json.dumps(name, ensure_ascii=False)}\nwifi.country = "GB"\n'
    (tmp_path / "settings.toml").write_text(text, "utf-8")
    assert load_config(state=tmp_path).wifi.name == name
