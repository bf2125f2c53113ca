"""Which language a screen shows, and which voice a child hears."""

from playwright.sync_api import expect

from referee.messages.pupils import Level
from referee.ui.language import choose_language
from tests.support.browser import LAPTOP, PATIENCE_MS, button, lay, new_match, serving
from tests.ui.page.test_sound import LOCAL_VOICE, give_voices, hear


def test_the_flag_beats_the_browser_and_the_screens_own_choice_beats_both(browser):
    match = new_match()
    lay(match, "7 8", "6 9")
    with serving(match, port=0) as server, browser.new_context(viewport=LAPTOP, locale="es-MX") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()

        def shows(language, call, more):
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator(".headline").first).to_contain_text(call)
            expect(button(page, more)).to_be_visible()

        page.goto(server.url)
        shows("es", "Ada se lleva 4 cartas", "Adultos")

        listed = "async () => (await import('/static/js/core/text.js')).allOf(['Ana', 'Ben', 'Inés'])"
        assert page.evaluate(listed) == "Ana, Ben e Inés"

        choose_language("fr")
        page.reload()
        shows("fr", "Ada prend 4 cartes", "Adultes")

        button(page, "Adultes").click()
        button(page, "Langue et effets").click()
        expect(page.locator("dialog[open]")).to_contain_text("faite par un modèle")
        page.locator("dialog[open] select").select_option("English")
        shows("en", "Ada takes 4 cards", "Grown-ups")


def test_a_child_hears_their_own_language_while_the_page_stays_english(own_tab, page, show):
    match = new_match(saving=True, answers="type")
    match.keeper.tutor.set_level("Ben", Level(language="es"))
    match.keeper.tutor.flush()
    give_voices(page, LOCAL_VOICE, {"name": "cerca", "lang": "es-MX", "localService": True})
    show(match)
    lay(match, "7 8", "6 9")
    assert hear(page, "what is") == "near: Ada, what is 7 times 8?"
    page.keyboard.type("56\n")
    hear(page, "cuánto")
    assert page.evaluate("heard.slice(-2)") == ["near: Right, Ada!", "cerca: Ben, ¿cuánto es 6 por 9?"]
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(button(page, "I don't know")).to_be_visible()
    page.keyboard.type("54\n")
    assert hear(page, "Ada takes 4 cards.").startswith("near:")
    assert page.evaluate("heard.at(-2)") == "cerca: ¡Muy bien, Ben!"
