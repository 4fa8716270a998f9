import pytest
from click.testing import CliRunner

from pi_engine.cli import play
from pi_engine.table.model.transient import Address


@pytest.mark.parametrize(
    ("flags", "found", "warns"),
    [
        ([], "192.168.1.5", False),
        ([], "127.0.0.1", True),
        (["--host", "127.0.0.1"], "127.0.0.1", False),
    ],
)
def test_it_prints_the_invitation_and_says_if_no_phone_can_use_it(monkeypatch, flags, found, warns):
    async def run(settings, folder, greet):
        greet(Address.at(found, 8000), "k7m2")

    monkeypatch.setattr(play.screen_only, "run", run)
    monkeypatch.setattr(play, "own_config_file", lambda: None)
    result = CliRunner().invoke(play.command, ["--no-browser", *flags])
    assert f"Table screen: http://{found}:8000/table?invite=k7m2\n" in result.stdout
    assert f"Phones:       http://{found}:8000/?invite=k7m2\n" in result.stdout
    assert ("no network" in result.stderr) == warns
