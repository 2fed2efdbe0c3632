"""The catalogues are whole and fresh, and no sentence goes round them."""

import re
import string
from collections import defaultdict
from html.parser import HTMLParser
from random import Random

import pytest

import combatkit as ck
from combatkit import messages, systems
from combatkit.engine.script.lines import LineReader
from combatkit.engine.script.vocabulary import vocabulary_of
from combatkit.engine.sheets.sheet import inner_record, literal_words
from combatkit.messages import msg, placeholders, term, tr, tr_n, using
from combatkit.prep.balance.dials import find_dial
from combatkit.words import fold, listed, percent
from scripts.update_catalogues import stored, templates

CATALOGUES = list(templates())
PRODUCTS = ("BBCode", "Discord", "Markdown", "combatkit")
NAMES = [f"{path.parents[3].name}-{code}" for path, code, _ in CATALOGUES]


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(text)


def entries(catalogue):
    return {(entry.context, forms_of(entry.id)): entry for entry in catalogue if entry.id}


@pytest.mark.parametrize(("path", "code", "template"), CATALOGUES, ids=NAMES)
def test_a_catalogue_is_fresh_complete_and_keeps_the_placeholders(path, code, template):
    held = entries(stored(path, code))
    assert held.keys() ^ entries(template).keys() == set(), "Run scripts/update_catalogues.py."
    assert [key for key, entry in held.items() if entry.fuzzy or not all(forms_of(entry.string))] == []
    differing = [
        (english, form)
        for (_, english), entry in held.items()
        for form in forms_of(entry.string)
        if placeholders(form) - {"n"} != placeholders(english[-1]) - {"n"}
        or {name for _, name, _, _ in string.Formatter().parse(form) if name} != placeholders(form)
    ]
    assert differing == []


def test_two_games_in_one_language_agree_where_their_english_does():
    said = defaultdict(set)
    for path, code, _ in CATALOGUES:
        for key, entry in entries(stored(path, code)).items():
            said[code, key].add(forms_of(entry.string))
    assert {key: forms for key, forms in said.items() if len(forms) > 1} == {}


def test_plurals_lists_and_figures_follow_the_language():
    with using("ru"):
        forms = {re.sub(r"\d", "", tr_n("{n} mistake", "{n} mistakes", n)) for n in (1, 2, 5, 21)}
        assert len(forms) == 3
        assert listed("abc") == "a, b и c"
    with using("fr"):
        assert percent(0.125).split() == ["12,5", "%"]


def test_a_sentence_with_no_translation_is_english_throughout():
    sentence = msg(
        "Nobody translated {these}, all {n:,} of them.", these=messages.later(listed, "ab"), n=1000
    )
    with using("es"):
        assert str(sentence) == "Nobody translated a and b, all 1,000 of them."


def test_old_log_lines_are_worded_anew_and_the_script_is_not():
    fight = ck.fight("kobushi", "Rin: ninja\nOni: oni", seed=1, auto=True)
    english, script = fight.log.text.tolist(), fight.script
    ck.language("es")
    assert not set(fight.log.text) & set(english)
    assert (fight.script, list(fight.log)) == (script, ["round", "kind", "text", "rules", "stand_ins"])


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(ck.InputError, match="en, ja, ru, es, fr"):
        ck.language("de")


def test_an_outside_game_brings_its_own_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "_outside_folders", [])
    folder = tmp_path / "fr" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "snow.po").write_text(
        'msgid "{name} packs snow."\nmsgstr "{name} tasse la neige."\n\nmsgid "Brr."\nmsgstr "{oops}"\n'
    )
    messages.add_catalogues(tmp_path)
    with using("fr"):
        assert (tr("{name} packs snow.", name="Ada"), tr("Brr.")) == ("Ada tasse la neige.", "Brr.")


class MadeUp(dict):
    """A language in which every letter of every known sentence is ж."""

    def __init__(self):
        for _, _, template in CATALOGUES:
            for context, english in entries(template):
                self[context, english[0]] = tuple(
                    re.sub(r"({.*?})|[A-Za-z]", lambda found: found[1] or "ж", form) for form in english
                )


class Readable(HTMLParser):
    """What a user reads, less code, and less the originals that stand beside terms."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.depth = [], 0
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        exempt = tag in ("code", "pre", "style", "textarea") or "original" in (attributes.get("class") or "")
        if self.depth or exempt:
            self.depth += tag not in ("input", "br", "hr", "meta")
        else:
            self.texts += [attributes.get(name) or "" for name in ("title", "aria-label", "data-tip", "alt")]

    def handle_endtag(self, tag):
        self.depth -= bool(self.depth)

    def handle_data(self, data):
        self.texts += [] if self.depth else [data]


def words_in(texts):
    """Less placeholders, YAML to type, and abbreviations in capitals."""
    prose = (re.sub(r"{.*}|\b[A-Z]{3}\b", "", text).lower() for text in texts)
    return {word for text in prose for word in re.findall(r"\b[a-z]{3,}\b", text)}


def everything_shown(name):
    system = systems.find(name)
    first, *_, last = system.bundled
    fight, random = ck.fight(name, system.starter, seed=1), Random(1)
    for _ in range(40):
        if fight.moves:
            yield fight.form.render()
            fight.play(random.choice(fight.moves))
    yield from (fight.auto().form.render(), fight.form.static_html(), fight.players_view().render())
    small = ck.fight(name, f"A: {{from: {first}, life: 2}}\nB: {{from: {last}, life: 2}}", seed=1)
    yield from (shown._repr_html_() for shown in (small.odds(), small.simulate(50), small.auto().review()))
    screens = [
        ck.rules(name),
        ck.editor(name, first),
        ck.drill(name, seed=1),
        ck.encounter(name, first, last),
    ]
    screens += [ck.rules(name, table.name) for table in system.tables]
    screens += [ck.rules(name, rule.id) for rule in system.rulebook]
    yield from (screen.render() for screen in screens)
    yield from (ck.handout(name).html, ck.cards(fight).html)


@pytest.mark.parametrize("name", systems.names())
def test_no_sentence_escapes_the_catalogue(name, monkeypatch):
    made_up = messages._Catalogue(MadeUp(), lambda n: -(n != 1))
    monkeypatch.setattr(messages, "_catalogue", lambda code: made_up)
    system = systems.find(name)
    english = words_in(
        re.sub(r"{\w+}", "", form)
        for _, _, template in CATALOGUES
        for _, forms in entries(template)
        for form in forms
    )
    # What is not translated: the names in play, keys to type, the game's own words, and script lines.
    originals = [each.original for each in (*system.verbs, *system.rulebook, *system.tables)]
    keys = [system.life.name, "winner rounds", *system.house_rules.model_fields, *systems.names()]
    keys += [word for track in system.tracks for word in track.words]
    kept = words_in(re.sub("[{}]", " ", str(each)) for each in (system.starter, system.bundled, *keys))
    kept |= words_in(map(str, (*originals, *PRODUCTS)))
    script_line = re.compile(rf"[AB] ({'|'.join((*system.verb, *system.rolls))})\b[^”]*")
    # Under a code of its own, so that nothing made up is remembered for a real language.
    monkeypatch.setattr(messages, "_chosen", "uk")
    escaped = {
        text.strip()
        for html in everything_shown(name)
        for text in Readable(html).texts
        if words_in([script_line.sub("", text)]) & english - kept
    }
    assert escaped == set(), "\n".join(sorted(escaped))


def test_the_demo_opens_on_the_readers_own_game():
    ck.language("fr")
    assert ck.demo().saved()["game"] == "oeil_noir"


def records_in(record):
    yield record
    for field in record.model_fields.values():
        if inner := inner_record(field.annotation):
            yield from records_in(inner)


@pytest.mark.parametrize("code", messages.LANGUAGES)
@pytest.mark.parametrize("name", systems.names())
def test_every_name_that_is_shown_can_be_typed(name, code):
    system = systems.find(name)
    fight = ck.fight(name, system.starter, seed=1)
    cast, words = fight.history.cast, vocabulary_of(system)
    ck.language(code)
    for record in (*records_in(system.sheet), *records_in(system.house_rules)):
        assert [record.field_named(term(field)) for field in record.abouts()] == list(record.abouts())
    for rule, info in system.house_rules.model_fields.items():
        for word in literal_words(info.annotation):
            assert system.house_rules.read({term(rule): term(word)}).plain() == {rule: word}
    for track in (system.life, *system.tracks, *system.scene):
        label = term(track.label(cast.sheets[0])[0])
        for figure in map(term, track.words or ["1"]):
            (line,) = LineReader(cast).script(f"{cast.names[0]} {words.shown('set')} {label} {figure}")
            assert line.order.track is track
    for word in (*system.verb, *system.rolls):
        assert words.verbs[fold(words.shown(word))] == word


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("C: {zzz: 1}", "salud máxima, blindaje"),
        ("C: {from: ninja, salud: x}", "C › salud:"),
        ("rules: {retroceso: doblao}", "decir doblado"),
        ("---\nA set zzz 1", "salud, blindaje, rango, daños alrededor o bando"),
        ("---\nA set rango zzz", "adyacente"),
        ("---\nA attack B +1 +2", "QUIÉN ataca a OBJETIVO [con …] [con toda su fuerza] [ventaja]"),
    ],
)
def test_hints_are_in_the_chosen_language(typed, hint):
    ck.language("es")
    with pytest.raises(ck.InputError, match=re.escape(hint)):
        ck.fight("kobushi", f"A: ninja\nB: oni\n{typed}")


@pytest.mark.parametrize("code", messages.LANGUAGES)
def test_the_range_that_a_refusal_suggests_is_taken(code):
    ck.language(code)
    asked = "kobushi", "A: {health: 4}", "B: thug", "A health"
    with pytest.raises(ck.InputError) as refusal:
        ck.sweep(*asked, [])
    suggested = re.search('"(.+)"', str(refusal.value))[1]
    assert (code == "en") == ("to" in suggested)
    assert list(ck.sweep(*asked, suggested.replace("50", "20")).index) == [10, 15, 20]


@pytest.mark.parametrize("values", ["4 à 6", "del 4 al 6", "от 4 до 6", "4〜6", "４から６"])
def test_a_sweep_is_asked_and_labelled_in_the_chosen_language(values):
    ck.language("es")
    curve = ck.sweep("kobushi", "A: {health: 4}", "B: thug", "enemigos salud", values)
    assert (curve.index.name, list(curve.index)) == ("foes health", [4, 5, 6])
    assert "enemigos salud" in curve.form.text()
    ck.language("en")
    assert "foes health" in curve.form.text()


def test_a_house_rule_is_swept_by_the_words_that_are_shown():
    ck.language("es")
    curve = ck.sweep("kobushi", "A: {health: 4}", "B: thug", "retroceso", "de la ficha, doblado")
    assert list(curve.index) == ["listed", "doubled"]
    assert not re.search("recoil|doubled", curve.form.text())


@pytest.mark.parametrize(("code", "cover"), [("en", "in cover"), ("ru", "в укрытии")])
def test_someone_in_cover_is_not_shown_as_a_secret(code, cover):
    fight = ck.fight("samopal", "A: rogue\nB: ghoul\n---\nA set hidden yes")
    ck.language(code)
    for text in (repr(fight), fight.players_view().text()):
        assert cover in text
        assert term("hidden") not in text
    assert fight.status.hidden.tolist() == [True, False]


def test_an_evenings_figures_go_by_the_words_that_are_shown():
    ck.language("es")
    evening = ck.evening("kobushi", "A: {health: 4}", ["B: thug", "C: thug"])
    for typed, label in (("descanso salud", "rest health"), ("combate 2 C salud", "fight 2 C health")):
        assert find_dial(evening.found.plan, typed).title == typed
        assert find_dial(evening.found.plan, label).label == label


def test_a_roster_takes_and_offers_the_columns_that_are_shown(tmp_path):
    ck.language("es")
    (path := tmp_path / "grupo.csv").write_text("nombre;salud;blindaje máximo\nAna;9;3\n", encoding="utf-8")
    assert ck.roster(path, "kobushi")["Ana"]["max_armour"] == 3
    with pytest.raises(ck.InputError, match="salud máxima, blindaje"):
        ck.roster(path, "kobushi", columns={"salud": "zzz"})
