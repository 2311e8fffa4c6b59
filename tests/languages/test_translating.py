"""A translator's file, as it is written, typed, saved and got wrong; and the translations that come with kitgen."""

import codecs
import re
from pathlib import Path

import pytest
from made_up import made_up_text
from support import ROOT, kit, text_of

import kitgen
from kitgen import KitgenError
from kitgen.base.text import tidy
from kitgen.languages.catalogue import COLOUR_WORDS, colour_word, number, speaking, tr, tr_count
from kitgen.languages.load import FOLDER, load_language
from kitgen.languages.po_files import read_translations, template
from kitgen.languages.writing import po_text, with_every_sentence

SHIPPED = ["fr", "de", "es"]
SMALL = """msgid ""
msgstr ""
"Language: pl\\n"

# Sprawdzić.
msgid "Team {number}"
msgstr "Drużyna "
"{number}"

msgid "{count} pair"
msgid_plural "{count} pairs"
msgstr[0] "jedna para"
msgstr[1] "{count} pary"
msgstr[2] "{count} par"

#, fuzzy
msgid "Start here"
msgstr "Guessed {wrong}"
"""


def sample(path):
    with speaking(load_language(path)):
        pairs = [tr_count("{count} pair", "{count} pairs", count) for count in (1, 2, 5)]
        return [tr("Team {number}", number=3), *pairs, tr("Start here"), number(0.5, 1)]


def saved(text, name="mine.po"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_the_walk_through_works_as_written(run):
    page = (ROOT / "docs" / "your-own.md").read_text(encoding="utf-8").partition("## A language")[2]
    (start, _), (typed, kind), (printing, _), (note, _) = (
        (text.strip(), kind) for kind, text in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    )
    run(start.removeprefix("kitgen "))
    text = (path := Path("mine/nl.po")).read_text(encoding="utf-8")
    for entry in typed.split("\n\n"):
        blank = re.sub(r'(msgstr\S*) ".*"', r'\1 ""', entry)
        assert blank in text and kind == "po"
        text = text.replace(f"\n{blank}", f"\n{entry}")
    path.write_text(text, encoding="utf-8")
    assert note in run(printing.removeprefix("kitgen ")).out
    assert re.match("Welke beker\\? .* 6 stukken op het bord", text_of("output/hexapawn/extras/index.pdf"))
    run("templates new --language mine/nl.po")
    assert Path("new/nl.po").read_text(encoding="utf-8") == text and Path("new/kitgen.pot").exists()
    assert "nothing was overwritten" in run("templates mine --language nl").out and path.read_text("utf-8") == text


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace('msgid "{count} pair"', 'msgid ""\nmsgstr ""\n\nmsgid "{count} pair"'),
        lambda text: re.sub(r'"(.*)"', r"“\1”", text),
        lambda text: "\n\n" + text.replace("\n", " \n\t").replace('msgstr "', 'msgstr"').rstrip(),
        lambda text: text.replace("ż", "z\u0307"),
        lambda text: text.replace('pl\\n"', 'pl-PL\\n"\n"PO-Revision-Date: today\\nContent-Type: charset=CHARSET\\n"'),
        lambda text: text + '\n#~ msgid "Old"\n#~ msgstr "Stary"\n\nmsgid "Not ours"\nmsgstr "{anything}"\n',
    ],
)
def test_a_file_as_people_save_it(spoil):
    assert sample(saved(spoil(SMALL))) == ["Drużyna 3", "jedna para", "2 pary", "5 par", "Start here", "0,5"]


def test_a_file_with_no_header_goes_by_its_name_or_else_has_english_numbers():
    body = SMALL.partition("\n\n")[2]
    assert sample(saved(body, "pl.po"))[3:] == ["5 par", "Start here", "0,5"]
    plain = saved(body.partition("\n\n")[0], "ours.po")
    assert sample(plain) == ["Drużyna 3", "1 pair", "2 pairs", "5 pairs", "Start here", "0.5"]
    assert "doesn't say its language" in load_language(plain).notes[0]
    assert '<html lang="und">' in kitgen.web_page(kit("nim"), plain)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            '"{number}"',
            '"{numer}"',
            "line 6, the translation of 'Team {number}': It can't have the gap {numer}. Use {n",
        ),
        ('"{number}"', '"3"', "line 6, the translation of 'Team {number}': It lacks {number}."),
        ('"{number}"', '"{number"', "line 6, the translation of 'Team {number}': Can't read '{number'."),
        ('"{number}"', '"{number} {box|a}"', "Can't read '{box|a}'"),
        ('"{number}"', '"{number|a|b}"', "{number|…|…} is no choice"),
        ('"{number}"', '"{number}\x1b"', "plain text"),
        ('"{number}"', '"{number}', "line 8: Can't read"),
        ('"{count} pary"', '"pary"', "line 10, the translation of '{count} pair': It lacks {count}."),
        ('par"\n', 'par"\nmsgstr[3] "x"\n', "line 10: "),
        ('msgstr "Drużyna "\n"{number}"\n', "", "line 6: "),
        ('pl\\n"', 'pl\\nPlural-Forms: nplurals=2; plural=n/0;\\n"', "Plural-Forms header doesn't work"),
        ('pl\\n"', 'pl\\nPlural-Forms: nplurals=2; plural=exit(1);\\n"', "Plural-Forms header doesn't work"),
        ("#, fuzzy", 'msgid "Team {number}"\nmsgstr "{number}"\n\n#, fuzzy', "line 6 has other words"),
        (SMALL, "", "has none of kitgen's sentences"),
        (SMALL, "Dear colleague", "line 1: Can't read 'Dear colleague'"),
        (SMALL, SMALL + "#" * 2_000_000, "2 MB at most"),
    ],
    ids=range(16),
)
def test_a_faulty_file_is_refused_and_nothing_is_written(old, new, said, run):
    assert old in SMALL
    error = run("print nim --language", saved(SMALL.replace(old, new)), status=1).err
    assert said in error and "mine.po" in error and not Path("output").exists()


def test_a_missing_gap_in_the_lesson_is_named_with_the_translators_line():
    lines = made_up_text().split("\n")
    start = next(n for n, line in enumerate(lines) if line.startswith('msgid "{who_starts}'))
    lines[start + 1 :] = "\n".join(lines[start + 1 :]).replace("{who_starts}", "", 1).split("\n")
    with pytest.raises(KitgenError, match=rf"line {start + 1}, the translation of '.who_starts.*It lacks .who_starts"):
        load_language(saved("\n".join(lines)))


@pytest.mark.parametrize(
    "command", ["print nim", "web nim", "site s nim", "graph m --out g.png", "report m", "serve c --kit nim --port 0"]
)
def test_an_unknown_language_gets_the_list(command, run, monkeypatch):
    run("new m --kit nim")
    host = ["--host", "127.0.0.1"] if "serve" in command else []
    assert "en (English), fr (French), de (German) or es" in run(command, *host, "--language", "it", status=1).err
    monkeypatch.setenv("KITGEN_LANGUAGE", "Klingon")
    assert "no language 'Klingon'" in run(command, *host, status=1).err
    assert {path.name for path in Path().iterdir()} == {"book.sqlite"} and "c " not in run("machines").out


@pytest.mark.parametrize("name", ["de", " DE ", "German", "deutsch", "de_AT.UTF-8", "de-CH", "de-QQ"])
def test_a_language_goes_by_any_usual_name(name):
    with speaking(load_language(name)):
        assert colour_word("green").lower() == "grün"


def test_a_translation_stays_text(run):
    hostile = SMALL.replace("Drużyna ", "</script><b>&") + '\nmsgid "translator-credits"\nmsgstr "<i>Ja & ty"\n'
    run("site s nim --language", saved(hostile))
    assert "<footer>&lt;i&gt;Ja &amp; ty</footer>" in Path("s/index.html").read_text(encoding="utf-8")
    assert "<b>&" not in Path("s/nim/app/referee.html").read_text(encoding="utf-8")
    assert "</script><b>&1" in text_of("s/nim/class-set.pdf")


def test_a_teacher_edits_the_lesson_in_their_own_language(run):
    run("templates mine --language fr")
    run("print nim --teams 1 --language fr --out ours")
    run("print nim --teams 1 --language mine/fr.po --lesson mine/lesson.md")
    for name in ("lesson", "extras/worksheets"):
        assert Path(f"output/nim/{name}.pdf").read_bytes() == Path(f"ours/nim/{name}.pdf").read_bytes()
    assert "Teacher's guide" not in Path("mine/lesson.md").read_text(encoding="utf-8")


def as_read(translations, message):
    if message.pluralizable:
        return [translations.ngettext(*message.id, count) for count in (0, 1, 2)]
    return translations.pgettext(message.context, message.id) if message.context else translations.gettext(message.id)


@pytest.mark.parametrize("code", SHIPPED)
def test_each_shipped_language_is_complete_and_current(code):
    """`python docs/rebuild.py catalogue` adds new sentences to each file, and compiles it."""
    path = FOLDER / f"{code}.po"
    translations, *_ = read_translations(path)
    checked, shipped = (load_language(choice) for choice in (path, code))
    assert checked.notes == ()
    for message in list(template())[1:]:
        assert as_read(shipped.translations, message) == as_read(checked.translations, message)
    assert po_text(with_every_sentence(translations), code) == path.read_text(encoding="utf-8")
    with speaking(load_language(code)):
        assert len({colour_word(name).casefold() for name in COLOUR_WORDS}) == len(COLOUR_WORDS)


@pytest.mark.parametrize("code", SHIPPED)
def test_a_sentence_that_quotes_a_button_or_a_heading_quotes_its_translation(code):
    translations = read_translations(FOLDER / f"{code}.po")[0]
    said = {m.id: tidy(m.string) for m in translations if not m.context and not m.pluralizable}
    names = {m.id for m in template() if isinstance(m.id, str) and m.id[:1].isupper() and "{" not in m.id}
    quotes = [(text, name) for text in said for name in re.findall("“(.*?)”", text) if name in names]
    assert len(quotes) > 10 and [(text, name) for text, name in quotes if said[name] not in said[text]] == []
