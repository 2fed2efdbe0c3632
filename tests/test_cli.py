import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary
from voila.app import Voila

from combatkit import assets, cli


@pytest.fixture(autouse=True)
def tutorials(tmp_path, monkeypatch):
    source = tmp_path / "source"
    for name in (cli.FIRST_TUTORIAL, "data/party.csv", ".ipynb_checkpoints/old.ipynb"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(nbformat.writes(nbformat.v4.new_notebook()))
    monkeypatch.setattr(assets, "TUTORIALS", source)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def launched(monkeypatch):
    arguments = []
    for app in (LabApp, Voila):
        monkeypatch.setattr(app, "launch_instance", arguments.extend)
    return arguments


def is_trusted(path):
    return NotebookNotary().check_signature(nbformat.read(path, 4))


def test_lab_copies_trusts_and_passes_options_on(tmp_path, launched):
    cli.main(["lab", "--port", "9000"])
    folder = tmp_path / "combatkit-tutorials"
    assert sorted(path.name for path in folder.rglob("*")) == [cli.FIRST_TUTORIAL, "data", "party.csv"]
    assert is_trusted(folder / cli.FIRST_TUTORIAL)
    assert f"--ServerApp.root_dir={folder}" in launched
    assert launched[-2:] == ["--port", "9000"]


def test_lab_neither_replaces_nor_trusts_what_was_there(tmp_path, launched):
    edited = tmp_path / "my notes" / cli.FIRST_TUTORIAL
    edited.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("mine")]), edited)
    cli.main(["lab", "my notes"])
    assert "mine" in edited.read_text()
    assert not is_trusted(edited)
    assert (edited.parent / "data" / "party.csv").exists()


def test_a_file_is_refused_as_the_folder(tmp_path, launched):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="Name another folder"):
        cli.main(["lab", "notes"])
    assert not launched


@pytest.mark.parametrize("command", ["lab", "demo"])
def test_a_missing_extra_is_named(command, monkeypatch, tmp_path):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"\[lab\]"):
        cli.main([command])
    assert not (tmp_path / "combatkit-tutorials").exists()


def test_the_demo_listens_on_loopback_by_default(launched):
    cli.main(["demo"])
    assert launched[0] == str(assets.TUTORIALS / cli.DEMO)
    assert "--Voila.ip=127.0.0.1" in launched


@pytest.mark.parametrize(
    ("options", "token"),
    [
        ([], False),
        (["--ip", "localhost"], False),
        (["--ip", "::1"], False),
        (["--ip", "0.0.0.0"], True),
        (["--ip", "classroom"], True),
        (["--ip", "0.0.0.0", "--no-token"], False),
    ],
)
def test_the_demo_needs_a_token_beyond_this_machine(launched, options, token):
    cli.main(["demo", *options])
    assert f"--Voila.auto_token={token}" in launched


def test_an_impossible_port_is_refused(launched, capsys):
    with pytest.raises(SystemExit):
        cli.main(["demo", "--port", "70000"])
    assert "from 1 to 65535" in capsys.readouterr().err
