"""The top plate as a drawing for a laser cutter."""

from pi_engine.printing.board import Board, Box


def plate_svg(board: Board) -> str:
    """Holes come before the outline, so that a cutter working in order frees the plate last."""
    width, height = board.outline.width, board.outline.height
    cuts = [
        *(_rectangle(brick.panel) for brick in board.bricks.values()),
        *(_circle(brick.button) for brick in board.bricks.values()),
        _rectangle(board.outline),
    ]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm"'
        f' viewBox="0 0 {width:g} {height:g}">',
        '  <g fill="none" stroke="#ff0000" stroke-width="0.025">',
        *(f"    {cut}" for cut in cuts),
        "  </g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _rectangle(box: Box) -> str:
    return f'<rect x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"/>'


def _circle(box: Box) -> str:
    return f'<circle cx="{box.cx:g}" cy="{box.cy:g}" r="{box.width / 2:g}"/>'
