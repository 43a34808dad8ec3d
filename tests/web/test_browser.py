"""Chromium, at a phone's size in the dark theme and a desktop's in the light."""

import re

from playwright.sync_api import expect

from cardodds.web import asking
from cardodds.web.engine import EXAMPLE_RECORD
from cardodds.web.pages import MENU

COMMANDS = asking.QUICK
DEAL = ("ace of spades", "ace of hearts", "four of spades")
DEAL += ("six of diamonds", "seven of diamonds", "eight of clubs")
FLAWS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const controls = all("button, input, select, textarea, summary, nav a")
    .filter((control) => control.checkVisibility() && !control.ariaHidden);
  const name = (control) => control.ariaLabel || control.querySelector("[aria-label]") ||
    (control.labels?.[0] ?? control).textContent.trim() || control.closest("label:has(svg)");
  const target = (control) => (control.closest("label") ?? control).getBoundingClientRect();
  const ids = all("[id]").map((each) => each.id);
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...ids.filter((id, place) => ids.indexOf(id) !== place).map((id) => `twice: ${id}`),
    ...controls.filter((each) => !name(each)).map((each) => `no name: ${each.outerHTML}`),
    ...controls.filter((each) => Math.min(target(each).width, target(each).height) < 36)
      .map((each) => `small: ${each.outerHTML}`),
  ];
}"""


def press(tab, *names):
    for name in names:
        tab.get_by_role("button", name=re.compile(f"^{name}(,|$)")).click()


def verdict(tab):
    return expect(tab.locator(".verdict"))


def move(tab, control):
    before = tab.locator("[name=move]").input_value()
    control.click()
    tab.wait_for_function("before => question.elements.move.value !== before", arg=before)


def draw_charts(tab):
    for chart in tab.locator(".chart").all():
        chart.scroll_into_view_if_needed()
        expect(chart.locator("svg .role-mark").first).to_be_attached()


def test_a_chart_follows_the_theme_and_a_tap_shows_its_tooltip(open_tab):
    tab = open_tab("phone", has_touch=True)
    tab.goto("/cribbage/stats")
    draw_charts(tab)
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator('.chart [fill="#e6ebe8"]').first).to_be_attached()
    tab.locator(".chart .role-mark path").nth(2).tap()
    expect(tab.locator(".vg-tooltip")).to_be_visible()
    expect(tab.locator(".vg-tooltip")).to_contain_text("%")


def test_a_name_stays_text_in_a_chart_and_its_tooltip(open_tab):
    tab = open_tab("desktop")
    record = EXAMPLE_RECORD.replace("North", "<img src=x>").replace("You", "<img src=y>")
    tab.goto(tab.request.post("/review", form={"record": record}).url)
    draw_charts(tab)
    tab.locator(".chart .role-mark path").last.hover()
    expect(tab.locator(".vg-tooltip")).to_contain_text("<img src=")
    expect(tab.locator(".chart img, .vg-tooltip img")).to_have_count(0)


def test_every_page_fits_and_names_its_controls_and_draws_its_charts(tab):
    for path in ("/", "/docs", *(path for pages in MENU.values() for path in pages)):
        example = COMMANDS[path].example if path in COMMANDS else ""
        assert tab.goto(f"{path}?{example}").ok
        draw_charts(tab)
        assert (path, tab.evaluate(FLAWS)) == (path, [])


def test_six_quick_taps_give_the_answer_and_back_and_reload_keep_it(tab):
    tab.goto("/cribbage/discard?opponent=random")
    keys = [tab.get_by_role("button", name=name, exact=True).element_handle() for name in DEAL]
    tab.evaluate("keys => keys.forEach((key) => key.click())", keys)
    verdict(tab).to_contain_text("Throw A♠ 4♠")
    verdict(tab).to_be_in_viewport(ratio=1)
    expect(tab.get_by_role("status")).to_contain_text("15.02 on average")
    tab.get_by_label("Their crib").check()
    verdict(tab).to_contain_text("their crib")
    tab.reload()
    verdict(tab).to_contain_text("their crib")
    tab.go_back()
    verdict(tab).to_contain_text("your crib")
    expect(tab.get_by_label("My crib")).to_be_checked()
    tab.locator(".ranking a").nth(2).click()
    expect(tab.locator(".ranking li:has(.detail)").first).to_contain_text("costs")
    press(tab, "Take back eight of clubs")
    verdict(tab).to_contain_text("1 more card")


def test_typing_keeps_the_focus_and_shows_errors_beside_the_field(tab):
    tab.goto("/cribbage/discard")
    field = tab.get_by_label("Or type the cards")
    field.press_sequentially("5 5 x")
    expect(field).to_have_accessible_description(re.compile("'x' is not a card"))
    expect(field).to_have_value("5 5 x")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("J Q 2 9", delay=60)
    verdict(tab).to_contain_text("Throw 2 9")
    expect(field).to_be_focused()
    expect(field).to_have_value("5 5 J Q 2 9")


def test_the_deck_is_one_stop_for_the_keyboard(open_tab):
    tab = open_tab("desktop")
    tab.goto("/cribbage/score")
    tab.get_by_role("button", name="ace of spades").focus()
    for key in ("ArrowRight", "Enter", "ArrowDown", "Space"):
        tab.keyboard.press(key)
    expect(tab.get_by_label("Or type the hand")).to_have_value("2S 2H")
    expect(tab.get_by_role("button", name="two of hearts", pressed=True)).to_be_focused()
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("radio", name="A hand")).to_be_focused()


def test_a_combination_lights_its_cards(tab):
    tab.goto("/cribbage/score?cards=5H+5D+5C+JS")
    press(tab, "five of spades")
    verdict(tab).to_contain_text("29")
    tab.get_by_role("button", name=re.compile("^Nobs")).focus()
    expect(tab.locator(".held.lit")).to_have_accessible_name("Take back jack of spades")


def test_pegging_the_board_and_the_best_card(tab):
    tab.goto("/cribbage/peg?dealer=true")
    press(tab, "five", "six", "nine", "king", "ten")
    verdict(tab).to_contain_text("Lay ")
    tab.goto("/cribbage/board")
    tab.get_by_role("slider", name="You").fill("97")
    verdict(tab).to_contain_text("At 97*-0")
    tab.goto("/best-card?hand-size=3")
    press(tab, "Players: more", "king of spades")
    verdict(tab).to_contain_text("75.5%")


def test_the_table_outlasts_a_refused_rule_and_a_look_at_other_pages(open_tab):
    tab = open_tab()
    tab.goto("/acey-deucey/track?players=3&bankroll=20&sting=3&events=2+A")
    tab.locator("summary", has_text="House rules").click()
    rule = tab.get_by_label("Max bet")
    rule.evaluate("field => field.scrollIntoView({block: 'end'})")
    rule.fill("x")
    expect(tab.locator("#max-bet-error")).to_be_in_viewport(ratio=1)
    rule.fill("2")
    expect(tab.locator(".call")).to_have_text("Bet 2")
    for away, back in (("Strategy card", "Table"), ("Tricks", "Acey Deucey")):
        for name in (away, back):
            tab.get_by_role("link", name=name, exact=True).click()
            tab.wait_for_load_state()
        expect(tab.locator(".call")).to_have_text("Bet 2")


def test_acey_deucey_at_the_table(tab):
    call = expect(tab.locator(".call"))
    tab.goto("/acey-deucey/track?seat=2&bankroll=20")
    press(tab, "five", "nine")
    call.to_have_text("Pass")
    press(tab, "Pass", "three", "queen")
    call.to_have_text("Bet 1.50")
    expect(tab.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    tab.get_by_label("Another amount").fill("99")
    tab.keyboard.press("Enter")
    expect(tab.locator("#amount-error")).to_contain_text("more than the pot")
    press(tab, "Bet 1.50", "eight")
    verdict(tab).to_contain_text("You take 1.50")
    tab.reload()
    press(tab, "Undo")
    call.to_have_text("Third card?")
    press(tab, "Undo", "Shuffle")
    call.to_have_text("Bet 2")
    tab.get_by_text("House rules", exact=True).click()
    tab.get_by_label("Sting", exact=True).fill("5")
    call.to_have_text("Pass")


def test_a_simulation_shows_progress_and_can_be_cancelled_or_finish(tab):
    tab.goto("/simulations/acey-deucey/simulate?games=10000000")
    press(tab, "Simulate")
    expect(tab.locator("progress[value]")).to_be_in_viewport()
    press(tab, "Cancel")
    verdict(tab).to_have_text("Cancelled.")
    tab.get_by_label("Games").fill("2000")
    press(tab, "Simulate")
    expect(tab.locator(".chart").first).to_be_attached()
    draw_charts(tab)
    headline = tab.locator(".verdict").text_content()
    tab.reload()
    verdict(tab).to_have_text(headline)


def test_a_whole_game_and_its_review(tab, request):
    on_a_phone = "phone" in request.node.name
    tab.emulate_media(reduced_motion="reduce")  # or each tap waits for the cards to land
    tab.goto("/play")
    tab.locator("summary").click()
    tab.get_by_label("Play to").fill("61" if on_a_phone else "121")
    tab.get_by_label("I count my own hands").set_checked(on_a_phone)
    press(tab, "Deal")
    met = set()
    while (phase := tab.locator("#moves").get_attribute("data-key")) != "over":
        if phase not in met:
            met.add(phase)
            table = tab.locator(".game-table").aria_snapshot()
            tab.reload()
            tab.get_by_role("link", name="Review so far").click()
            tab.go_back()
            assert tab.locator(".game-table").aria_snapshot() == table
            assert tab.evaluate(FLAWS) == []
            if phase != "next":
                tab.get_by_role("link", name="Hint").click()
                verdict(tab).to_contain_text(re.compile("^\\s*(Throw|Lay|Lead|.* scores) "))
        if phase == "discard":
            for card in tab.locator(".yours input").all()[:3]:
                card.check()
        elif phase == "count":
            tab.get_by_label("Points").fill("6")
        move(tab, tab.locator(".yours button:enabled, #moves .primary").first)
    assert met >= {"discard", "peg", "next"}
    verdict(tab).to_contain_text(re.compile(r"wins? (121|61)-"))

    tab.get_by_role("link", name="Review the game").click()
    verdict(tab).to_contain_text("luck was worth")
    expect(tab.locator(".chart")).to_be_attached()
    draw_charts(tab)
    assert tab.evaluate(FLAWS) == []
    press(tab, "Retry the errors")
    verdict(tab).to_contain_text("Again")


def test_practice_by_keyboard(tab):
    for kind, keys in {
        "Throws": ("Space", "Tab", "Space", "Enter"),
        "Pegging": ("Enter",),
        "Counting": ("8", "Enter"),
    }.items():
        tab.goto("/practice")
        tab.get_by_label(kind).check()
        press(tab, "Start")
        expect(tab.locator("[data-focus]").first).to_be_focused()
        for key in keys:
            tab.keyboard.press(key)
        expect(tab.locator(".grade")).to_be_visible()
        assert tab.evaluate(FLAWS) == []
        graded = tab.locator(".verdict").text_content()
        expect(tab.get_by_role("button", name="Next drill")).to_be_focused()
        tab.keyboard.press("Enter")
        expect(tab.locator(".grade")).to_have_count(0)
        tab.go_back()
        verdict(tab).to_have_text(graded)


def test_an_uploaded_game_is_reviewed_listed_and_deleted(tab):
    tab.goto("/review")
    saved = {"name": "game.txt", "mimeType": "text/plain", "buffer": EXAMPLE_RECORD.encode()}
    tab.get_by_label("Or choose a file").set_input_files(saved)
    press(tab, "Review")
    verdict(tab).to_contain_text("You against North")
    tab.get_by_role("link", name="History").click()
    listed = tab.get_by_role("listitem").filter(has_text="You vs North")
    listed.locator("summary").click()
    press(tab, "Delete for good")
    expect(listed).to_have_count(0)


def test_a_chosen_theme_lasts(open_tab):
    tab = open_tab(color_scheme="light")
    tab.goto("/best-card?card=K")
    press(tab, "Dark theme")
    verdict(tab).to_contain_text("Your king")
    tab.get_by_role("link", name="Cheat sheet").click()
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")


def test_cards_can_be_picked_without_scripts(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.goto("/cribbage/tally")
    press(tab, "four", "six", "five")
    verdict(tab).to_contain_text("pegs 5")
