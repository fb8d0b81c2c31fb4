"""Every label on the pages meets WCAG 2's AA contrast, as the browser paints it, in both themes."""

import pytest
from browsing import PHONE
from mapped import person
from playwright.sync_api import expect

# For each piece of text: its color, and each element from its own outward, as a stack of paints and an opacity.
PAINTED = """(theme) => {
    document.documentElement.dataset.theme = theme;
    document.getAnimations().forEach((animation) => animation.cancel());
    const rgba = (text) => [...text.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
    const own = (e) => [...e.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data).join("").trim();
    const exempt = ':disabled, [aria-disabled="true"], [aria-hidden="true"], svg, option';
    return [...document.querySelectorAll("#app *")].flatMap((element) => {
        const hint = !element.value && element.placeholder, text = hint || own(element);
        if (!text || !element.getClientRects().length || element.closest(exempt)) return [];
        const style = getComputedStyle(element, hint ? "::placeholder" : null), color = rgba(style.color), layers = [];
        if (hint) color[3] *= style.opacity;
        for (let e = element; e; e = e.parentElement) {
            const { backgroundColor, backgroundImage, opacity } = getComputedStyle(e);
            const wash = backgroundImage.match(/^linear-gradient\\((rgba?\\([^)]*\\)), \\1\\)/);
            layers.push([[...(wash ? [rgba(wash[1])] : []), rgba(backgroundColor)], Number(opacity)]);
        }
        const where = `${element.parentElement.className} > ${element.localName}.${element.className}`;
        return [[where, color, parseFloat(style.fontSize), style.fontWeight >= 700, layers]];
    });
}"""


def seen(color, layers):
    """The color that reaches the eye, from a paint on the innermost element."""
    *rgb, alpha = color
    rgb = [part * alpha for part in rgb]
    for paints, opacity in layers:
        for *under, cover in paints:
            rgb = [top + low * cover * (1 - alpha) for top, low in zip(rgb, under, strict=True)]
            alpha += cover * (1 - alpha)
        rgb, alpha = [part * opacity for part in rgb], alpha * opacity
    return rgb


def luminance(rgb):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (n / 255 for n in rgb))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(color, layers):
    dark, light = sorted(luminance(seen(paint, layers)) for paint in (color, (0, 0, 0, 0)))
    return (light + 0.05) / (dark + 0.05)


def faint(page):
    found = set()
    for theme in ("light", "dark"):
        texts = page.evaluate(PAINTED, theme)
        assert texts
        for where, color, size, bold, layers in texts:
            large = size >= 24 or (bold and size >= 18.66)
            if (ratio := contrast(color, layers)) < (3 if large else 4.5):
                found.add(f"{theme}: {where} {ratio:.2f}")
    return "\n".join(sorted(found))


def test_the_measure_itself():
    white = [([(255, 255, 255, 1)], 1)]
    assert contrast((0, 0, 0, 1), white) == pytest.approx(21)
    assert contrast((118, 118, 118, 1), white) == pytest.approx(4.54, abs=0.01)  # the palest grey that passes
    assert contrast((0, 0, 0, 1), [([], 0.5), *white]) == pytest.approx(contrast((127.5, 127.5, 127.5, 1), white))


def test_a_turn_with_the_fallen_and_a_log(tab, server):
    lines = ("dice all program", "auto round", "set Kessler condition out", "set Thug 1 condition stunned")
    tab.open(server.fight("starport", *lines, "remove Thug 2", "note Raining"))
    while tab.prompt.get_attribute("data-kind") != "action":
        tab.press(".")
    tab.button("More").click()
    expect(tab.prompt.locator(".behind")).to_be_visible()
    assert faint(tab.page) == ""
    tab.card("Kessler").locator(".card-head").click()
    expect(tab.page.locator("dialog[open]")).to_be_visible()
    assert faint(tab.page) == ""


def test_dice_and_the_defenders_choice(tab, server):
    tab.open(server.fight("marquis", "dice all typed", "6", "1 1 6 6", "panic Marquis"))
    assert faint(tab.page) == ""
    tab.command("6 1 1 1 1 1", "1 1", "1 3 6")
    expect(tab.page.locator(".board")).to_be_visible()
    assert faint(tab.page) == ""


def test_a_phone(new_tab, server):
    people = [person("sr6", name, (x, 1), dice="program") for name, x in (("Ana", 1), ("Bo", 6))]
    path = server.fight({"rules": "sr6", "map": "8x8", "surprise": "A", "combatant": people})
    tab = new_tab(size=PHONE).open(f"/p/{server.seats(path)['Ana']}")
    expect(tab.prompt).to_be_visible()
    assert faint(tab.page) == ""


def test_the_home_page_and_a_set_up(tab):
    expect(tab.open("/").page.get_by_role("link", name="New fight")).to_be_visible()
    assert faint(tab.page) == ""
    expect(tab.open("/new").page.locator("main button").first).to_be_visible()
    assert faint(tab.page) == ""
