"""A case together and a puzzle, on phones."""

from playwright.sync_api import expect

from pi_engine.bots.arena import new_game
from pi_engine.deduction.code_dealer import CodeDealer
from pi_engine.game.codes import Code
from tests.browser.guests import IPHONE, until
from tests.players import CITY

TOGETHER, PUZZLE = "36KR-FVWY", "7BNJ-XHA3"


def deal_of(typed):
    code = Code.parse(typed)
    return CodeDealer(code).deal(new_game(1, code.rules))


def play_code(evening, code, names):
    evening.start()
    phones = [evening.phone(IPHONE) for _ in names]
    for phone, name, colour in zip(phones, names, ("red", "blue", "green"), strict=False):
        phone.join(evening, name, colour)
    phones[0].choose("Game: rivals, 3 cases", "Play a case code")
    phones[0].page.get_by_label("Case code").fill(code.lower())
    phones[0].button("OK").click()
    until(lambda: evening.public()["activity"] == "playing")
    return phones


def test_two_phones_play_a_code_together(evening):
    phones, deal = play_code(evening, TOGETHER, ["Ann", "Bob"]), deal_of(TOGETHER)
    first = evening.public()["turn"]
    phones[first].take(deal.display[0])
    expect(phones[1 - first].page.locator("#header")).to_contain_text("8 turns left")
    phones[1 - first].solve(deal.cases[0])
    for phone in phones:
        expect(phone.title).to_have_text("Solved in time")
        expect(phone.page.locator("#screen").get_by_text(TOGETHER)).to_be_visible()


def test_a_wrong_answer_to_a_puzzle_shows_the_clue_that_it_breaks(evening):
    (phone,), (case,) = play_code(evening, PUZZLE, ["Ann"]), deal_of(PUZZLE).cases
    for crime in [crime for crime in CITY.crimes if crime != case.crime][:2]:
        phone.solve(case._replace(crime=crime))
    expect(phone.news).to_contain_text(f"Not {case.suspect}, {crime}, {case.location}.")
    expect(phone.news).to_contain_text("but that case gives")
    phone.solve(case)
    expect(phone.title).to_have_text("Puzzle solved")
    expect(phone.page.locator(".scores .notes")).to_have_text("Winner")
    history = evening.visit("/history", (1024, 768))
    expect(history.locator(".file")).to_contain_text("Solved in 3 attempts.")
    expect(history.get_by_role("row").last.get_by_role("cell")).to_have_text(["1", "1", "2"])


def test_a_team_is_warned_on_its_last_turn_and_reads_what_it_could_veto(evening):
    (phone,), deal = play_code(evening, TOGETHER, ["Ann"]), deal_of(TOGETHER)
    (case,) = deal.cases
    wrong = [case._replace(crime=crime) for crime in CITY.crimes if crime != case.crime]
    for attempt in wrong[:2]:
        phone.solve(attempt)
    phone.take(deal.display[0])
    expect(phone.news).not_to_contain_text("Solve now to win.")
    phone.take(deal.display[1])
    expect(phone.news).to_contain_text("Solve now to win.")
    for label in ("Menu", "Table", "Give up, and see the case"):
        phone.button(label).click()
    expect(phone.news).to_contain_text("the case is given up")
