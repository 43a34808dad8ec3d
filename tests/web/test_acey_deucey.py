import random
import re
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from cardodds.cards import RANKS_ALONE
from tests.acey_deucey import oracle
from tests.web.fingers import settled

TABLE = "/acey-deucey/track"


def press(tab, *names):
    for name in names:
        tab.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        settled(tab)


def go(tab, name):
    tab.get_by_role("link", name=name, exact=True).click()
    tab.wait_for_load_state()


def fill(tab, section, label, text):
    if not tab.get_by_label(label, exact=True).is_visible():
        tab.locator("summary", has_text=section).click()
    tab.get_by_label(label, exact=True).fill(text)
    name = tab.get_by_label(label, exact=True).get_attribute("name")
    tab.wait_for_url(lambda url: parse_qs(urlsplit(url).query).get(name, [""]) == [text])


def shows(tab, pot, bankroll):
    for name, amount in (("Pot", pot), ("Bankroll", bankroll)):
        figure = f"{amount:.2f}".removesuffix(".00")
        expect(tab.locator(f".felt dt:text-is('{name}') + dd")).to_have_text(figure)


def test_an_old_link_opens_and_its_past_never_changes(open_tab):
    tab = open_tab()
    tab.goto(f"{TABLE}?players=4&bankroll=20&events=2+K+bet:advised+2")
    shows(tab, 12, 12)
    fill(tab, "Players and money", "Share of Kelly", "quarter")
    go(tab, "Odds")
    fill(tab, "House rules", "Max bet", "1")
    go(tab, "Table")
    shows(tab, 12, 12)
    expect(tab.locator(".verdict")).to_contain_text("From now on: fraction 0.25, max-bet 1")
    press(tab, "Undo")
    expect(tab.locator("#max-bet")).to_have_value("")
    expect(tab.locator(".events")).to_have_text("So far: 2 K bet\N{NO-BREAK SPACE}4 2")


def test_a_rule_set_back_to_usual_stays_so(open_tab):
    tab = open_tab()
    tab.goto(f"{TABLE}?players=4&bankroll=20&sting=3&events=2+K+bet:1+2")
    go(tab, "Odds")
    fill(tab, "House rules", "Sting", "")
    for name in ("Red Dog", "Tricks", "Acey Deucey"):
        go(tab, name)
    expect(tab.locator("#sting")).to_have_value("")
    shows(tab, 7, 17)


def test_start_again_can_be_undone_and_a_new_tab_offers_to_resume(open_tab):
    tab = open_tab()
    tab.goto(f"{TABLE}?players=4&bankroll=20")
    expect(tab.get_by_text("Resume")).to_be_hidden()
    press(tab, "two", "king", "Bet 4", "two", "Start again")
    shows(tab, 4, 20)
    press(tab, "Undo")
    shows(tab, 12, 12)
    other = tab.context.new_page()
    other.goto(TABLE)
    go(other, "Resume your last evening")
    shows(other, 12, 12)


def test_a_bet_that_is_not_allowed_is_questioned(open_tab):
    tab = open_tab()
    tab.goto(f"{TABLE}?players=4&bankroll=5&events=3+Q")
    press(tab, "Pot")
    expect(tab.locator("#amount-error")).to_contain_text("could cost 8, and your bankroll is 5")
    press(tab, "Yes, bet 4 anyway", "seven")
    shows(tab, 4, 8)
    tab.locator("summary", has_text="Players and money").click()
    tab.get_by_label("Your bankroll now").fill("9.50")
    press(tab, "Put the money right")
    shows(tab, 4, 9.5)


def test_a_rule_that_changes_in_an_evening_holds_from_then_on(open_tab):
    tab, generator = open_tab(), random.Random(3)
    tab.goto(f"{TABLE}?players=2&bankroll=100&pot=60&ace-rank=high")
    deck, pot, bankroll, sting = oracle.Deck(1, generator), Decimal(60), Decimal(100), 2
    deck.shuffle()

    def deal():
        card = deck.draw()
        press(tab, f"{RANKS_ALONE[(card - 1) % 13].name},")
        return card

    for turn in range(14):
        if turn == 6:
            fill(tab, "House rules", "Sting", str(sting := 3))
        low, high = sorted((deal(), deal()))
        if high - low > 1:
            tab.get_by_label("Another amount").fill(str(bet := generator.randint(1, 3)))
            press(tab, "Bet that amount")
            third = deal()
            gain = bet * (-sting if third in (low, high) else 1 if low < third < high else -1)
            pot, bankroll = pot - gain, bankroll + gain * (turn % 2 == 0)
        shows(tab, pot, bankroll)


def test_the_next_deal_forgets_the_call_and_counts_the_cards(open_tab):
    tab = open_tab()
    tab.goto("/acey-deucey/odds?cards=A+Q&ace=low")
    press(tab, "Next deal", "ace", "king")
    expect(tab.locator(".verdict")).to_contain_text("if the ace is low")
    expect(tab.locator("#seen")).to_have_value("A Q")
    tab.goto("/acey-deucey/odds?cards=A+Q&ace=low")
    press(tab, "Take back ace")
    expect(tab.locator("#ace")).to_have_value("")


def test_red_dog(open_tab):
    tab = open_tab()
    tab.goto("/acey-deucey/red-dog?decks=6")
    verdict = expect(tab.locator(".verdict"))
    verdict.to_contain_text("2.798%")
    press(tab, "three")
    verdict.to_contain_text("pick 1 more card")
    press(tab, "jack")
    verdict.to_contain_text("Raise")
    press(tab, "Next deal")
    verdict.to_contain_text("2.798%")
