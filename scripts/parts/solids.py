"""Turns outlines on the board into solids.

An outline's y runs down the board, as everywhere else. A solid's Y is minus that, so that Z can
point up from the top of the base without mirroring the part.
"""

from collections.abc import Iterable, Sequence

from manifold3d import CrossSection, Manifold, OpType
from trimesh import Trimesh

from pi_engine.printing.geometry import Box, Point

SCREW_LENGTH = 16
"""Every screw into wood is a countersunk one of 3 × 16 mm."""
SCREW_HOLE, HEAD_HOLE = 3.4, 6.4
BOSS = 8.4
"""The outside of the tube round a screw."""


def prism(outline: Sequence[Point], low: float, high: float) -> Manifold:
    section = CrossSection.even_odd([[(x, -y) for x, y in outline]])
    return section.extrude(high - low).translate((0, 0, low))


def slab(box: Box, low: float, high: float) -> Manifold:
    return prism(box.outline, low, high)


def rod(at: Point, diameter: float, low: float, high: float, top: float | None = None) -> Manifold:
    """An upright cylinder, or a cone if the diameter at its top is given."""
    sides = 48 if diameter > 15 else 16
    upright = Manifold.cylinder(high - low, diameter / 2, (top or diameter) / 2, sides)
    return upright.translate((at[0], -at[1], low))


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def screw_hole(at: Point, head: float) -> Manifold:
    """The hole for a countersunk screw that points down, with the top of its head at this Z."""
    cone = (HEAD_HOLE - SCREW_HOLE) / 2
    rim = rod(at, HEAD_HOLE, head, head + 10) + rod(at, SCREW_HOLE, head - cone, head)
    return rim.hull() + rod(at, SCREW_HOLE, head - SCREW_LENGTH, head)


def mesh(solid: Manifold) -> Trimesh:
    made = solid.to_mesh()
    return Trimesh(made.vert_properties[:, :3], made.tri_verts, process=False)
