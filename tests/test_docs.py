import re
import subprocess
import sys
from pathlib import Path

import pytest

from pi_engine.cli import COMMANDS, main
from pi_engine.game.city import standard_city
from pi_engine.testing import SimulatedTable

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("hardware/*.md")]


def text(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_page_is_in_a_table_of_contents():
    for folder, contents in ("docs", "README.md"), ("docs/reference", "docs/reference/README.md"):
        for page in (ROOT / folder).glob("*.md"):
            assert page.name == "README.md" or f"{page.name})" in text(contents)


def test_the_map_and_the_worked_turn_are_true():
    page, city = text("docs/playing.md"), standard_city()
    assert re.findall(r"\[ *(.+?) *\]", page.split("```")[1]) == list(city.locations)
    with SimulatedTable.from_record(ROOT / "examples/game.json") as table:
        table.handheld(0).choose("Send an investigator", "Main Street", "Yes")
        table.tap("Central Station")
        next_door = [at for at in city.locations if table.lamps(at).next_to_selection]
        table.hold("Central Station")
        table.advance(5)
        assert table.lamps("Central Station").location == {"blue": "cube"}
    assert f"{', '.join(next_door[:-1])} and {next_door[-1]}." in " ".join(page.split())


def test_the_recipe_for_home_assistant_is_one_automation_as_its_editor_takes_it():
    (recipe,) = re.findall(r"```yaml\n(.*?)```", text("docs/reference/events.md"), re.S)
    keys = re.findall(r"^\S+", recipe, re.MULTILINE)
    assert keys == ["alias:", "mode:", "triggers:", "conditions:", "actions:"]


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in ("programming.md", "reference/test-kit.md", "reference/events.md")
        for example in re.findall(r"```python\n(.*?)```", text(f"docs/{page}"), re.S)
    ],
)
def test_the_test_kits_examples_run(example, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    exec(example, {})
    if "def test_" in example:
        (path := tmp_path / "test_example.py").write_text(example)
        command = [sys.executable, "-m", "pytest", "-p", "pi_engine.pytest_plugin", path]
        subprocess.run([*command, "--rootdir", tmp_path], check=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_named_among_the_public_interfaces(name):
    command = main.get_command(None, name)
    for sub, part in getattr(command, "commands", {"": command}).items():
        called = f"| `{name} {sub}".strip()
        (row,) = (
            line
            for line in text("docs/reference/interfaces.md").splitlines()
            if re.match(rf"{re.escape(called)}\b", line)
        )
        flags = {flag for param in part.params for flag in param.opts if flag.startswith("--")}
        assert flags == set(re.findall(r"--[a-z0-9-]+", row.split("` |")[0]))


def test_the_summarys_fields_are_all_documented(table):
    for field in table.public_view():
        assert f"`{field}`" in text("docs/reference/interfaces.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_source_file_that_a_page_names_exists(page, sources):
    readers_own = {"mine.py", "test_mine.py"}
    named = set(re.findall(r"`([\w/]+\.(?:py|js))`", text(page))) - readers_own
    assert [name for name in named if f"/{name}\n" not in sources] == []


@pytest.fixture(scope="module")
def sources():
    """The path of each file of ours, on a line of its own."""
    folders = (folder for folder in ROOT.glob("[a-z]*/") if folder.name != "node_modules")
    return "".join(f"{path.as_posix()}\n" for folder in folders for path in folder.rglob("*.*"))
