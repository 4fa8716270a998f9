"""Renders solids and printed paper with Mitsuba, and writes callouts on the result."""

from collections.abc import Sequence
from math import cos, radians, sin, tan
from typing import Any

import mitsuba as mi
import numpy as np
from manifold3d import Manifold
from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from pi_engine.printing.geometry import Box
from pi_engine.printing.typefaces import FONTS
from scripts.parts.solids import mesh

Point3 = tuple[float, float, float]
"""x and y on the board, and the height above the top of the base."""
Callout = tuple[str, Point3, tuple[int, int]]
"""Words, what they point at, and how many pixels from it they stand."""
FIELD_OF_VIEW = 28
GROUND = "#cfcac0"
NOTICE = "A render from the parts' files, not a photograph"


class Solid(Struct, frozen=True):
    shape: Manifold
    colour: str


class Paper(Struct, frozen=True):
    """A flat piece of a picture that shows the whole board from above."""

    picture: Image.Image
    pixels_per_mm: float
    part: Box
    lifted: float


class Shot(Struct, frozen=True):
    things: Sequence[Solid | Paper]
    target: Point3
    width: float
    """The width of what is seen at the target, in millimetres."""
    turn: float = 0
    """Degrees round from the board's front edge, to the right."""
    tilt: float = 50
    """Degrees above the table. Below zero, the board lies upside down."""
    callouts: Sequence[Callout] = ()
    pixels: tuple[int, int] = (960, 600)
    samples: int = 25


def render(shot: Shot) -> Image.Image:
    mi.set_variant("scalar_rgb")
    up = 1 if shot.tilt > 0 else -1
    heights = [
        height
        for thing in shot.things
        if isinstance(thing, Solid)
        for height in thing.shape.bounding_box()[2::3]
    ]
    table = Manifold.cube((9000, 9000, 1), True).translate(
        (0, 0, (min(heights) if up > 0 else max(heights)) - up * 0.55)
    )
    camera = _camera(shot, up)
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 3},
        "sky": {"type": "constant", "radiance": 0.55},
        "lamp": {"type": "directional", "direction": (0.45, 0.25, -up), "irradiance": 1.9},
        "camera": {
            "type": "perspective",
            "fov": FIELD_OF_VIEW,
            "near_clip": 10,
            "far_clip": 20000,
            "to_world": camera,
            "sampler": {"type": "multijitter", "sample_count": shot.samples},
            "film": {"type": "hdrfilm", "width": shot.pixels[0], "height": shot.pixels[1]},
        },
    }
    for number, thing in enumerate([Solid(table, GROUND), *shot.things]):
        scene[f"thing{number}"] = _solid(thing) if isinstance(thing, Solid) else _paper(thing)
    light = mi.Bitmap(mi.render(mi.load_dict(scene)))
    picture = Image.fromarray(
        np.array(light.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.UInt8, srgb_gamma=True))
    )
    _write(picture, shot, camera)
    return picture


def _camera(shot: Shot, up: int) -> Any:
    x, y, z = shot.target
    turn, tilt = radians(shot.turn), radians(shot.tilt)
    away = shot.width / 2 / tan(radians(FIELD_OF_VIEW / 2))
    towards = np.array([sin(turn) * cos(tilt), -cos(turn) * cos(tilt), sin(tilt)])
    target = np.array([x, -y, z])
    return mi.ScalarTransform4f().look_at(target + away * towards, target, (0, 0, up))


def _solid(solid: Solid) -> Any:
    colour = [(byte / 255) ** 2.2 for byte in bytes.fromhex(solid.colour[1:])]
    surface = {
        "type": "principled",
        "base_color": {"type": "rgb", "value": colour},
        "roughness": 0.55,
        "specular": 0.25,
    }
    triangles = mesh(solid.shape)
    return _mesh(triangles.vertices, triangles.faces, surface)


def _paper(paper: Paper) -> Any:
    part = paper.part
    edges = (part.x, part.y, part.right, part.bottom)
    left, top, right, bottom = (round(edge * paper.pixels_per_mm) for edge in edges)
    piece = mi.Bitmap(np.array(paper.picture.crop((left, top, right, bottom))))
    surface = {"type": "diffuse", "reflectance": {"type": "bitmap", "bitmap": piece}}
    corners = [(x, -y, paper.lifted) for x, y in part.corners]
    return _mesh(corners, [(0, 2, 1), (1, 2, 3)], surface, [0, 0, 1, 0, 0, 1, 1, 1])


def _mesh(corners: Any, faces: Any, surface: Any, texture: Sequence[float] = ()) -> Any:
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(surface)
    made = mi.Mesh("", len(corners), len(faces), properties, has_vertex_texcoords=bool(texture))
    values = mi.traverse(made)
    values["vertex_positions"] = np.ravel(corners).astype("float32")
    values["faces"] = np.ravel(faces).astype("uint32")
    if texture:
        values["vertex_texcoords"] = np.array(texture, "float32")
    values.update()
    return made


def _write(picture: Image.Image, shot: Shot, camera: Any) -> None:
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype(FONTS / "DejaVuSans.ttf", 16)

    def label(words: str, x: float, y: float, anchor: str) -> None:
        left, top, right, bottom = draw.textbbox((x, y), words, font, anchor)
        draw.rounded_rectangle((left - 6, top - 5, right + 6, bottom + 5), 4, "white")
        draw.text((x, y), words, "black", font, anchor)

    scale = picture.width / 2 / tan(radians(FIELD_OF_VIEW / 2))
    for words, (x, y, z), (dx, dy) in shot.callouts:
        left, up, depth = camera.inverse() @ mi.ScalarPoint3f(x, -y, z)
        across, down = (
            picture.width / 2 - scale * left / depth,
            picture.height / 2 - scale * up / depth,
        )
        if dx or dy:
            draw.line((across, down, across + dx, down + dy), "white", 2)
            draw.circle((across, down), 3, "white", "black")
        label(words, across + dx, down + dy, "mm")
    label(NOTICE, picture.width - 14, picture.height - 14, "rs")
