import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from tests.browser.guests import barriers, enlarge_the_text, hard_to_read, overflow


def hold_together(evening, locations):
    def hold(location):
        body = json.dumps({"location": location, "ms": 2400}).encode()
        urlopen(Request(f"http://127.0.0.1:{evening.port}/sim/press", body)).close()

    with ThreadPoolExecutor() as hands:
        list(hands.map(hold, locations))


def ask_for_set_up(evening, page):
    page.get_by_role("button", name="Open set-up").dblclick()
    asked = page.locator(".call").inner_text().removeprefix("Hold ").partition(" together")[0]
    hold_together(evening, asked.split(" and "))


# Notes each control that is somewhere new and would take a tap.
WATCH_FOR_SLIPS = """() => {
    let before = new Map();
    window.slips = [];
    const look = () => {
        const controls = [...document.querySelectorAll("main :is(button, input, select, summary)")];
        const now = new Map(controls.filter((each) => each.checkVisibility())
            .map((each) => [each, each.closest("#unsaved") ? 0 : each.getBoundingClientRect().top
                - document.body.getBoundingClientRect().top]));
        for (const [control, top] of now)
            if (!(Math.abs(before.get(control) - top) < 2 || control.closest("[data-unsteady]")))
                slips.push(control.textContent || control.name);
        before = now;
    };
    look();
    slips.length = 0;
    const everything = {subtree: true, childList: true, attributes: true, characterData: true};
    new MutationObserver(look).observe(document.body, everything);
}"""


def open_every_section(page):
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")


def test_a_clumsy_maker_sets_a_table_up_from_a_small_phone(evening):
    evening.start()
    page = evening.visit("/setup", (360, 640), has_touch=True)

    def tap(name):
        page.get_by_role("button", name=name).click()

    ask_for_set_up(evening, page)
    expect(page.get_by_text("Open for 15 more minutes.")).to_be_visible()

    for section in ("Names on the cards", "Lights and buttons", "Paper kit"):
        page.get_by_text(section, exact=True).click()
    page.get_by_label("Doc").fill("<b>Doc")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Dutch")).to_be_focused()
    tap("Child-friendly")
    tap("Download the kit")
    expect(page.locator("#kit output")).to_contain_text("not saved")
    brightness = page.get_by_label("Brightness")
    brightness.fill("60")
    page.reload()
    tap("Save and restart")
    expect(page.get_by_text("Use a number from 0.1 to 1.")).to_be_visible()
    expect(brightness).to_be_focused()

    brightness.fill(",6")
    page.get_by_role("button", name="Save and restart").dblclick()
    expect(page.get_by_text("Saved. The table has restarted")).to_be_visible()
    expect(page.get_by_label("Doc")).to_have_value("<b>Doc")
    expect(page.get_by_label("Murder")).to_have_value("Stinky Potion")
    expect(page.get_by_label("Most current")).to_have_value("1200")
    expect(brightness).to_have_value("0.6")
    assert page.locator("input:not([type], [autocorrect=off][spellcheck=false])").count() == 0

    open_every_section(page)
    assert (barriers(page), hard_to_read(page), overflow(page)[0]) == ([], [], 0)

    page.evaluate(WATCH_FOR_SLIPS)
    tap("Look for faults")
    with page.expect_download() as backup:
        page.get_by_role("button", name="Download a backup").click()
    whole = backup.value.path().read_bytes()

    def restore(data):
        file = {"name": "table.backup", "mimeType": "application/octet-stream", "buffer": data}
        page.get_by_label("A backup to restore").set_input_files(file)
        page.get_by_role("button", name="Restore and restart").click()
        expect(page.get_by_role("dialog")).to_contain_text("Its games are added")
        tap("Go ahead")

    restore(whole[:-20])
    expect(page.get_by_text("That file is not a backup")).to_be_in_viewport()

    page.get_by_role("button", name="Home").click()
    page.keyboard.type("not the one\n")
    expect(page.get_by_role("dialog")).to_contain_text("http://pi-table.local:8000/")
    assert barriers(page) == []
    tap("Go ahead")
    expect(page.locator("#join .preview")).to_contain_text("http://10.42.0.1:8000/")
    assert page.evaluate("slips") == []
    page.evaluate("scrollTo(0, 0)")
    page.reload()
    expect(page.get_by_text("could not join Home")).to_be_in_viewport()

    page.get_by_text("Backup", exact=True).click()
    restore(whole)
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    expect(page.get_by_label("Doc")).to_have_value("<b>Doc")
    open_every_section(page)
    enlarge_the_text(page)
    assert (hard_to_read(page), overflow(page)[0]) == ([], 0)

    # The console notes the two refusals, and each call while the table restarts.
    noted = [complaint for complaint in evening.complaints if "net::ERR_" not in complaint]
    assert ["400" in complaint for complaint in noted] == [True, True]
    evening.complaints.clear()


def test_a_maker_with_no_seat_stops_a_test_and_is_warned_of_a_second_phone(evening):
    evening.start()
    maker = evening.visit("/setup", (360, 640))
    ask_for_set_up(evening, maker)
    maker.get_by_text("Check the table").click()
    maker.get_by_role("button", name="Lamp test").click()
    expect(maker.get_by_text("All lamps show red")).to_be_visible()
    stop = maker.get_by_role("button", name="Stop the test")
    stop.click()
    expect(stop).to_be_hidden()
    with urlopen(f"http://127.0.0.1:{evening.port}/api/table") as table:
        assert json.load(table)["activity"] == "lobby"

    maker.get_by_text("The table's own hotspot").first.click()
    maker.get_by_role("button", name="Change the hotspot").click()
    expect(maker.get_by_role("dialog")).to_be_visible()
    guest = evening.visit("/setup", (360, 640))
    expect(guest.get_by_text("Set-up is open on another phone")).to_be_visible()
    ask_for_set_up(evening, guest)
    expect(maker.get_by_text("set-up moves to another phone")).to_be_in_viewport()
    expect(maker.get_by_text("Set-up is open on another phone")).to_be_visible()
    expect(maker.get_by_role("dialog")).to_be_hidden()
