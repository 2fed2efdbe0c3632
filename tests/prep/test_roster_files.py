"""Files as people save them give the same roster as a clean one, or a message that names the place."""

import datetime
import json
import zipfile

import pytest
import xlsxwriter

import combatkit as ck
from combatkit.prep.rosters import roster_limits as limits

CLEAN = "name,health,body,weapons\nAna,12,11,katana (2d6)\nIñigo,9,,\n"
PARTY = {"Ana": {"health": 12, "body": 11, "weapons": {"katana": {"damage": "2d6"}}}, "Iñigo": {"health": 9}}
NAMES = {
    "cp932": "太郎 花子 ゴブリン さくら 忍 侍 健 翔 鬼 剣 凛 山田 ゴブリンA ｽﾗｲﾑ ﾄﾞﾗｺﾞﾝ 髙橋 赤鬼① ユキ 龍 Bob",
    "cp1251": "Иван Пётр Оля Ян гоблин орк Маша Юля Ия Ёж Лев Волк-2 «Тень» маг Ада Илья Яна Bob",
    "cp1252": "Léa Zoé Éric José Iñigo François d’Artagnan Noël Ángel Œil Maëlle Raúl Aimée ÉLODIE Peña Bob",
}


@pytest.fixture
def load(tmp_path):
    def loaded(content, system="kobushi", suffix="csv"):
        path = tmp_path / f"party.{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ck.roster(path, system)

    return loaded


@pytest.fixture
def book(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "party.xlsx", {"default_date_format": "d-mmm"}) as workbook:

        def worksheet(name, *rows):
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            return sheet

        def read():
            workbook.close()
            workbook.close = lambda: None
            return ck.roster(tmp_path / "party.xlsx", "kobushi")

        yield worksheet, read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace("ñ", "n\u0303"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , ").replace("\n", " ,,\r\n,,,\r\n"),
        f"```csv\n{CLEAN}```\n",
        "| name | hp | body | weapons |\n|:--|---|--:|---|\n| Ana | 12 | 11 | katana (2d6) |\n| Iñigo | 9 "
        "| | |",
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        "Saturday's party, level 1\nname\n\n" + CLEAN,
        "# who is coming\n" + CLEAN + "# more later\n" + CLEAN.split("\n")[0],
        "NOMBRE;Salud;cuerpo;Armas:\nAna;12,0;11+;katana 2d6\nIñigo;9.0",
        ",name,hp,body,weapons\n0,Ana,１２,11,katana: 2d6\n1,Iñigo,9,,\n",
    ],
)
def test_forms_of_one_table(load, text):
    assert load(text) == PARTY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    ("suffix", "text"), [("csv", CLEAN), ("json", json.dumps(PARTY, ensure_ascii=False))]
)
def test_encodings(load, encoding, suffix, text):
    assert load(text.encode(encoding), suffix=suffix) == PARTY


@pytest.mark.parametrize("encoding", NAMES)
def test_a_legacy_encoding_is_guessed_and_the_display_says_so(load, encoding):
    names = NAMES[encoding].split()
    party = load(("name;health\r\n" + "".join(f"{name};10\r\n" for name in names)).encode(encoding))
    assert list(party) == names
    assert all("encoding was guessed" in shown for shown in (repr(party), party._repr_html_()))
    assert "guessed" not in repr(load(CLEAN))


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "mac-cyrillic"])
def test_an_encoding_that_is_given_is_used(tmp_path, encoding):
    (path := tmp_path / "party.csv").write_bytes("name,hp\nЯн,3".encode(encoding))
    party = ck.roster(path, "samopal", encoding=encoding)
    assert list(party) == ["Ян"] and "guessed" not in repr(party)
    for wrong in ("utf-8", "klingon", "hex"):
        with pytest.raises(ck.InputError, match=f"cannot be read as “{wrong}”"):
            ck.roster(path, "samopal", encoding=wrong)


@pytest.mark.parametrize("word", ["TRUE", "VRAI", "ИСТИНА", "Sí", "1,0"])
def test_yes_in_any_language(load, word):
    assert load(f"name;health;point blank\nAna;3;{word}")["Ana"]["point_blank"] is True


def test_other_columns_are_kept_as_notes(load):
    party = load("Player,name,health,Age,notes,weapon notes\nSam,Ana,3,40,Limps.,rusty")
    assert party["Ana"]["notes"] == "Limps.\nPlayer: Sam\nAge: 40\nweapon notes: rusty"


def test_from_names_a_bundled_sheet_or_any_row(load):
    party = load("name,from,health\nBoss,Big,\nBig,thug,30\nthug,thug,7")
    assert party["Boss"] == {"adversary": True, "health": 30, "damage": 2, "courage": 6}
    assert party["thug"]["health"] == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nname,Salud\nAna,3\nBo,lots", r"party.csv”, row 5, column B \(Salud\): must be a whole"),
        ("name,helth\nAna,3", "column B: “helth” is no field. Did you mean health?"),
        ("name,health,int\nAna,3,1", "“int” is no field, so"),
        ("name,Health points\nAna,3", "Did you mean health?"),
        ("name,health,Health\nAna,3,4", "two columns for health"),
        ("name,health,Salud\nAna,3,4", "two columns for health"),
        ("name,health\nAna,3\nANA,4", "row 3, column A.*there twice"),
        ("name,health\n,3", "row 2, column A.*name is missing"),
        ("name,level\nAna,3", "row 2: health: must be given"),
        ("name;health\nAna;1.000", "can be read two ways"),
        ("name,health,weapons\nAna,3,bow (1d6, ranged)", "row 2, column D.*no heading"),
        ('name,health,notes\nAna,3,"open\nBo,4,', "row 2: a quotation mark"),
        ("name,from\nA,B\nB,A", "each start from the other"),
        ("name,from\nA,thugg", r"column B \(from\).*Did you mean thug?"),
        ("name,health\nAna,3\nBo,4\nTotal,7", "row 4.*this looks like a row of totals"),
        ("whom,health\nAna,3", "Does “whom” hold the names"),
        ("", "is empty"),
    ],
)
def test_faults_name_their_place(load, text, message):
    with pytest.raises(ck.InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("yaml", "Ana: thug\nBo:\n  health: x", "party.yaml”, line 3: Bo › health"),
        ("yaml", "rules: {morale: often}", "rules › morale"),
        ("json", '{"Ana": "thug", "Ana": "oni"}', "given twice"),
        ("json", "[" * 100_000, "nested too deeply"),
        ("json", '[{"health": 3}]', "no column holds the names"),
        ("xlsx", CLEAN, "cannot be opened as a workbook"),
        ("docx", CLEAN, "Save it as .csv"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_in_other_files(load, suffix, text, message):
    with pytest.raises(ck.InputError, match=message):
        load(text, suffix=suffix)


def test_a_workbook_of_several_worksheets(book):
    worksheet, read = book
    worksheet("Plot", ["name", "motive"], ["The Baron", "greed"])
    heroes = worksheet("Heroes", [], [], ["name", "health", "side"], [7, 12.0], ["Bo", 9])
    heroes.merge_range(0, 0, 0, 2, "The party")
    heroes.merge_range(3, 2, 4, 2, "Blue")
    worksheet("Foes", ["name", "adversary", "health", "damage"], ["Rat", True, 2, 1])
    worksheet("Old", ["name", "health"], ["Gone", 1]).hide()
    assert read() == {
        "7": {"health": 12, "side": "Blue"},
        "Bo": {"health": 9, "side": "Blue"},
        "Rat": {"adversary": True, "health": 2, "damage": 1},
    }


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda sheet: sheet.write("A2", datetime.date(2024, 3, 1)), "row 2, column A.*made a date"),
        (lambda sheet: sheet.write_formula("C2", "=1/0", None, "#DIV/0!"), "row 2, column C.*gives an error"),
        (lambda sheet: sheet.write("XFD1048576", 1), "too big"),
    ],
)
def test_what_a_spreadsheet_does_to_cells(book, spoil, message):
    worksheet, read = book
    spoil(worksheet("Party", ["name", "health", "armour"], ["Ana", 3, 1]))
    with pytest.raises(ck.InputError, match=message):
        read()


def write_ods(path, gap):
    def row(*cells):
        texts = (
            f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>'
            for c in cells
        )
        blanks = '<table:table-cell table:number-columns-repeated="16000"/>'
        return f"<table:table-row>{''.join(texts)}{blanks}</table:table-row>"

    empty = '<table:table-row table:number-rows-repeated="{}"><table:table-cell/></table:table-row>'.format
    rows = row("nom", "health") + empty(gap) + row("Zoé", 4) + empty(1_000_000)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:body><table:table table:name="A">{rows}</table:table></office:body>'
        )
    return path


def test_ods(tmp_path):
    assert ck.roster(write_ods(tmp_path / "a.ods", 2), "kobushi") == {"Zoé": {"health": 4}}
    with pytest.raises(ck.InputError, match="too big"):
        ck.roster(write_ods(tmp_path / "b.ods", 900_000), "kobushi")


def test_limits(load, tmp_path):
    with pytest.raises(ck.InputError, match="50,000 rows"):
        load("name,health\n" + "a,1\n" * (2 * limits.ROWS))
    with pytest.raises(ck.InputError, match="over 20 MB"):
        load(b" " * (limits.FILE_BYTES + 1))
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(limits.UNZIPPED_BYTES + 1))
    with pytest.raises(ck.InputError, match="unpacks to more than"):
        ck.roster(tmp_path / "big.xlsx", "kobushi")


def test_a_missing_file_suggests_its_neighbour(load, tmp_path):
    load(CLEAN)
    with pytest.raises(ck.InputError, match=r"Did you mean party\.csv"):
        ck.roster(tmp_path / "patry.csv", "kobushi")
