from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

from pi_engine.game.city import standard_city
from pi_engine.game.players import Colour
from pi_engine.printing.geometry import Box
from pi_engine.printing.pdf import PdfPen
from pi_engine.printing.pen import ART
from tests.printing import reading

SVG = "{http://www.w3.org/2000/svg}"
CARDS = [
    *(f"suspect-{number}" for number in range(len(standard_city().suspects))),
    *(f"crime-{number}" for number in range(len(standard_city().crimes))),
    *(f"location-{number}" for number in range(len(standard_city().locations))),
]


def at_20_pixels(name):
    pen, box = PdfPen(name), Box(0, 0, 20, 20)
    with pen.page(box):
        pen.icon(name, box)
    (page,) = reading.pages(pen.finish())
    return reading.picture(page, 5).convert("L").resize((20, 20), Image.Resampling.BOX)


@pytest.mark.parametrize("name", [*CARDS, "location", "investigator", *map(str, Colour)])
def test_an_icon_is_one_plain_path_that_pages_can_tint(name):
    svg = ElementTree.parse(ART / f"{name}.svg").getroot()
    assert svg.attrib == {"viewBox": "0 0 64 64"}
    assert [child.tag for child in svg] == [f"{SVG}title", f"{SVG}path"]
    assert set(svg[1].attrib) == {"d", "fill-rule"}


def test_each_colour_has_its_symbol():
    for colour, symbol in zip(Colour, ("heart", "drop", "clover", "star", "moon"), strict=True):
        assert ElementTree.parse(ART / f"{colour}.svg").findtext(f"{SVG}title") == f"A {symbol}"


def test_any_two_cards_differ_in_a_sixth_of_their_area_at_20_pixels():
    icons = {name: at_20_pixels(name) for name in CARDS}
    for one, other in combinations(CARDS, 2):
        difference = ImageStat.Stat(ImageChops.difference(icons[one], icons[other])).mean[0]
        assert difference > 255 / 6, (one, other)
