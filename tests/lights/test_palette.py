from itertools import combinations

import pytest

from pi_engine.game.city import Kind
from pi_engine.game.players import Colour
from pi_engine.lights.palette import ON_SCREEN
from pi_engine.lights.render import render
from pi_engine.lights.scene import Indication, Look, Scene
from tests.lights.eyes import EYES, contrast, difference, linear
from tests.lights.panels.looking import WIRING, colours
from tests.lights.scenes import at_lakeside

PAGE = linear("#14141a")
CLEARLY = 25


def test_the_simulation_confuses_what_colour_blind_people_confuse():
    red, green = linear("#c06030"), linear("#609030")
    assert difference(red, green, "typical") > 2 * CLEARLY
    assert difference(red, green, "deuteranopia") < CLEARLY / 2


@pytest.mark.parametrize("eyes", EYES)
def test_the_colours_differ_clearly_on_a_screen_and_stand_out_from_the_page(eyes):
    palette = [linear(code) for code in ON_SCREEN.values()]
    assert min(difference(*pair, eyes) for pair in combinations(palette, 2)) > CLEARLY
    enough = 4.5 if eyes == "typical" else 3
    assert min(contrast(colour, PAGE, eyes) for colour in palette) >= enough


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("brightness", [0.1, 0.4, 1])
def test_discs_differ_clearly_from_each_other_and_from_white_on_a_panel(eyes, brightness):
    discs = [(Kind.SUSPECT, colour, Indication.DISC) for colour in Colour]
    panels = at_lakeside(*discs, (Kind.CRIME, Colour.RED, Indication.CHOSEN))
    panel = colours(render(Scene(panels, look=Look(brightness)), 0, WIRING, 4000), 0)
    lights = [[value / max(pixel) for value in pixel] for pixel in (*panel[0:40:8], panel[6])]
    assert min(difference(*pair, eyes) for pair in combinations(lights, 2)) > CLEARLY
