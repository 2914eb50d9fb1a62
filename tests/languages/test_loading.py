"""Catalogues as people edit and save them."""

import pytest

from bot.language import codes, loading, named, nearest
from bot.language.__main__ import main

GERMAN = """msgid ""
msgstr ""
"Language: de\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

msgid "Back"
msgstr "Zurück"

msgid "Call {chips}"
msgstr "Mit {chips}"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_read_however_an_editor_saves_utf_8(catalogues, encoding, newline):
    (catalogues / "de.po").write_text(GERMAN, encoding, newline=newline)
    assert (named("de")("Back"), named("de")("Call {chips}", chips=1200)) == ("Zurück", "Mit 1.200")


@pytest.mark.parametrize("slip", ["{Chips}", "{chips", "{chips:,}", "{}", "{chips.real}"])
def test_an_entry_that_cannot_be_filled_stays_english(catalogues, caplog, slip):
    (catalogues / "de.po").write_text(GERMAN.replace("Mit {chips}", slip), "utf-8")
    assert (named("de")("Back"), named("de")("Call {chips}", chips=5)) == ("Zurück", "Call 5")
    assert caplog.messages == ["de.po has a wrong {placeholder} for 'Call {chips}'."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("de.po", GERMAN.encode("cp1252"), "is not saved as UTF-8."),
        ("de.po", GERMAN.encode("utf-16"), "is not saved as UTF-8."),
        ("de.po", GERMAN.replace('msgstr "Z', 'msgsrt "Z').encode(), "has a mistake in line 8."),
        ("de.po", GERMAN.replace("!=", "<>").encode(), "has a mistake in its Plural-Forms."),
        ("de copy.po", GERMAN.encode(), "is not named after a language, like pt_BR.po."),
        ("._de.po", b"\0\5\26\7", "is not named after a language, like pt_BR.po."),
    ],
    ids=["Windows-1252", "UTF-16", "keyword", "plurals", "copy", "hidden"],
)
def test_a_file_that_cannot_be_used_is_named_and_left_out(catalogues, caplog, name, content, cause):
    (catalogues / name).write_bytes(content)
    (catalogues / "de-AT.po").write_text(GERMAN, "utf-8")
    assert codes() == ("en", "de-AT") and nearest("de")("Back") == "Zurück"
    assert caplog.messages == [f"{name} {cause} It is left out."]


def test_a_new_language_takes_one_file_and_is_english_until_translated(catalogues, capsys):
    assert main(["zh-CN", "zh-TW", "xx"]) == 2
    assert capsys.readouterr().err == "xx.po is not named after a language, like pt_BR.po.\n"
    assert codes() == ("en", "zh-CN", "zh-TW") and nearest("zh-TW").code == "zh-TW"
    assert len(loading.read(catalogues / "zh_TW.po")) > 1000
    assert named("zh-TW").plural("{count} hand", "{count} hands", count=3) == "3 hands"
