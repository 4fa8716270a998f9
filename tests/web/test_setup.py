"""The set-up page's routes, on a real `pi-table simulate`."""

import gzip
import json
import resource

import pytest

from pi_engine.settings.choices import text_of
from pi_engine.settings.keys import BUDGETS
from pi_engine.web import setup
from pi_engine.web.setup.context import SetupContext
from tests.printing import reading
from tests.web.live import LiveTable, eventually


class Visitor:
    def __init__(self, table):
        self.table, self.cookie = table, ""

    def ask(self, path, method="GET", body=None):
        body = json.dumps(body) if isinstance(body, dict) else body
        reply = self.table.get(f"/setup/{path}", {"Cookie": self.cookie}, method, body)
        self.cookie = reply.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return reply

    def access(self):
        try:
            return self.ask("access").json()
        except OSError:
            return {}

    def go_in(self):
        self.table.hold_together(self.ask("access", "POST").json()["buttons"].split(" and "))
        eventually(lambda: self.access()["stage"] == "open")
        return self

    def restarting(self, path, body=None):
        run = self.access()["run"]
        reply = self.ask(path, "POST", body)
        assert reply.status == 200, reply.text
        eventually(lambda: self.access().get("run", run) != run)

    def news(self, path, **login):
        assert self.ask(path, "POST", login | {"confirmed": True}).json()["busy"]
        eventually(lambda: not self.ask("wifi/progress").json()["busy"])
        return self.ask("wifi/progress").json()


@pytest.fixture(scope="module")
def maker(tmp_path_factory):
    with LiveTable(tmp_path_factory.mktemp("setup"), "--board", "tokens") as table:
        yield Visitor(table).go_in()


def test_nothing_answers_a_phone_for_which_no_button_was_held(maker):
    stranger = Visitor(maker.table)
    assert stranger.ask("access", "POST").json()["stage"] == "asking"
    idle = type("Idle", (), {"folder": maker.table.folder})
    routes = setup.routes(SetupContext(idle, None, None, None, True))
    inner = [route for route in routes if route.path not in ("/setup", "/setup/access")]
    statuses = {stranger.ask(r.path.removeprefix("/setup/"), r.method).status for r in inner}
    assert len(inner) > 10 and statuses == {403}
    stranger.ask("access", "DELETE")
    assert maker.access()["stage"] == "open"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"values": {"calm": True, "brightness": 40}, "names": {}}, "from 0.1 to 1"),
        ({"values": {"port": 1}, "names": {}}, "'port' cannot be set"),
        ({"values": {"setup": False}, "names": {}}, "'setup' cannot be set"),
        ({"values": {"pin": 12}, "names": {}}, "are both on GPIO 12"),
        ({"values": {}, "names": {"Doc": "x" * 40_000}}, "cannot read that"),
        (b"[" * 30_000, "cannot read that"),
        (b'{"values": {}, "names": {"Doc": "\xff"}}', "cannot read that"),
    ],
    ids=range(7),
)
def test_a_bad_value_is_refused_in_words_and_changes_nothing(maker, body, reason):
    before = maker.ask("choices").json()
    reply = maker.ask("choices", "POST", body)
    assert (reply.status, maker.ask("choices").json()) == (400, before)
    assert reason in reply.json()["reason"]


def test_choices_take_effect_and_a_backup_brings_them_back(maker):
    table, backup = maker.table, maker.ask("backup").body
    assert len(table.get("/sim/frame").body) < 2688
    wanted = {"values": {"kind": "panels", "max_milliamps": 4000}, "names": {"Lakeside": "Łódź"}}
    maker.restarting("choices", wanted)
    assert (len(table.get("/sim/frame").body), "Łódź" in table.view()["tiles"]) == (2688, True)

    assert "not a backup" in maker.ask("backup", "POST", backup[:-9]).json()["reason"]
    assert [*table.folder.glob("restor*"), *table.folder.glob("upload*")] == []
    maker.restarting("backup", backup)
    assert (len(table.get("/sim/frame").body), "Lakeside" in table.view()["tiles"]) == (2688, True)
    maker.restarting("backup?board", backup)
    assert len(table.get("/sim/frame").body) < 2688


def test_every_value_that_the_page_offers_can_be_saved(maker):
    offer = maker.ask("choices").json()
    for kind, board in offer["boards"].items():
        fields = {f["name"]: f for section in board["sections"] for f in section["fields"]}
        on_that_board = {"kind": kind, "max_milliamps": board["milliamps"]}
        for name in fields.keys() - {"kind"}:
            for value, _ in fields[name]["options"]:
                text_of(on_that_board | {name: str(value)}, {}, None)
        assert [pin for pin, _ in fields["pin"]["options"]] == [18, 21]
        assert ("panel_mm" in fields, "pitch_mm" in fields) == (kind == "panels", kind == "tokens")
        assert f"at most {BUDGETS[kind].fused} mA" in fields["max_milliamps"]["note"]


def way(wifi, password, url):
    return {"wifi": wifi, "password": password, "url": url}


def directions(preview):
    return [part for part in preview.json()["parts"] if isinstance(part, dict)]


def test_each_change_of_network_first_says_where_the_table_will_be(maker):
    here = maker.ask("wifi").json()
    hotspot, url = here["hotspot"], here["home"]["url"]
    assert hotspot == way("PI-Table", "detective", "http://10.42.0.1:8000/")

    preview = maker.ask("wifi/join", "POST", {"name": "home ", "password": "detective "})
    by_name = way("Home", None, "http://pi-table.local:8000/")
    assert directions(preview) == [by_name, way(None, None, url), hotspot]
    assert "ends with a space" in preview.text
    assert "needs a password" in maker.ask("wifi/join", "POST", {"name": "Home"}).text
    assert maker.ask("wifi/join", "POST", {"name": "Home", "password": "short"}).status == 400
    assert maker.ask("wifi").json() == here

    assert maker.news("wifi/join", name="Home", password="not the one")["failed"]
    assert not maker.news("wifi/join", name="Home ", password="detective")["failed"]
    assert "spelling the table's address" in maker.table.websocket("/ws/table").read()[1].decode()
    home = way("Home", None, url)
    assert directions(maker.ask("wifi/forget", "POST", {"name": "Home"})) == [hotspot]
    assert directions(maker.ask("wifi/forget", "POST", {"name": "Other"})) == [home, hotspot]
    preview = maker.ask("hotspot", "POST", {"name": "Office ", "password": "top secret"})
    assert directions(preview) == [home, way("Office", "top secret", hotspot["url"])]


def test_the_hotspot_and_a_known_wi_fi_never_share_a_name(maker):
    assert not maker.news("wifi/join", name="Home", password="detective")["failed"]
    for path, name in (("hotspot", "Home"), ("wifi/join", "PI-Table")):
        login = {"name": name, "password": "detective", "confirmed": True}
        assert f"cannot both be called {name}" in maker.ask(path, "POST", login).json()["reason"]


def test_a_table_card_is_true_of_one_network_or_is_refused(maker):
    def kit(card):
        return maker.ask("kit", "POST", {"paper": "a4", "card": card})

    old = maker.ask("wifi").json()["hotspot"]
    assert not maker.news("hotspot", name="Office", password="top secret")["failed"]
    here = maker.ask("wifi").json()
    home, hotspot = here["home"], here["hotspot"]
    for mixed in (old, old | {"wifi": "Office"}, hotspot | {"url": home["url"]}):
        assert "network has changed" in kit(mixed).json()["reason"]
    card = reading.pages(kit(hotspot).body)[-1]
    assert reading.codes(card) == ["WIFI:T:WPA;S:Office;P:top secret;;", hotspot["url"]]
    assert "top secret" not in gzip.decompress(maker.ask("backup").body).decode()


def test_the_doctor_reports_in_the_phone_s_language(maker):
    headers = {"Cookie": maker.cookie, "Accept-Language": "de"}
    [finding] = maker.table.get("/setup/doctor", headers).json()
    assert (finding["topic"], finding["text"][:22]) == ("Modell", "Dies ist der Simulator")


def test_a_disk_that_takes_nothing_is_explained(maker):
    before, pid = maker.ask("choices").json(), maker.table.process.pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    reply = maker.ask("choices", "POST", {"values": {"hold_seconds": 2}, "names": {}})
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    assert "did not work (File too large)" in reply.json()["reason"]
    assert maker.ask("choices").json() == before


def test_a_kit_that_cannot_be_made_names_the_section_in_which_to_mend_it(maker):
    maker.restarting("choices", {"values": {}, "names": {"Doc": "Doc 🕵️"}})
    order = {"paper": "a4", "card": maker.ask("wifi").json()["hotspot"]}
    assert "Names on the cards" in maker.ask("kit", "POST", order).json()["reason"]
    maker.restarting("choices", {"values": {}, "names": {"Doc": "Doc"}})


def test_a_setting_turns_it_off(tmp_path):
    (tmp_path / "table.toml").write_text("[network]\nsetup = false")
    with LiveTable(tmp_path, "--config", tmp_path / "table.toml") as table:
        seen = Visitor(table).ask("access", "POST").json()
        assert (seen["stage"], table.view()["alerts"]) == ("barred", [])
        assert "turned off" in seen["reason"]
