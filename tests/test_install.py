import json
import subprocess
import sys
from pathlib import Path

from combatkit import assets, cli

PROBE = """
import json, sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from combatkit import assets, cli
print(json.dumps({
    "folders": [str(assets.WIDGETS), str(assets.TUTORIALS)],
    "sources": [assets.module(), assets.stylesheet()],
    "copied": [path.name for path in cli.copy_tutorials(Path("installed"))],
}))
"""


def python(*arguments, cwd):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_wheel_works_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    python("-m", "pip", "wheel", "--no-deps", Path(__file__).parents[1], cwd=tmp_path)
    python("-m", "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"), cwd=tmp_path)

    installed = json.loads(python("-c", PROBE, site, cwd=tmp_path))

    assert all(Path(folder).is_relative_to(site / "combatkit") for folder in installed["folders"])
    assert installed["sources"] == [assets.module(), assets.stylesheet()]
    assert installed["copied"] == [path.name for path in cli.copy_tutorials(tmp_path / "checkout")]
    assert cli.FIRST_TUTORIAL in installed["copied"]
    assert not (site / "widgets").exists()
