"""Colours as people with and without colour blindness see them.

The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB.
"""

from math import dist

EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def linear(code):
    values = [channel / 255 for channel in bytes.fromhex(code[1:])]
    return [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in values]


def times(matrix, colour):
    return [sum(a * b for a, b in zip(row, colour, strict=True)) for row in matrix]


def seen(colour, eyes):
    return times(XYZ, [min(max(value, 0), 1) for value in times(EYES[eyes], colour)])


def lab(xyz):
    shares = [value / sum(row) for value, row in zip(xyz, XYZ, strict=True)]
    x, y, z = (s ** (1 / 3) if s > 0.008856 else 7.787 * s + 16 / 116 for s in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(one, other, eyes):
    """CIE 1976 delta E. About 2 is just noticeable."""
    return dist(lab(seen(one, eyes)), lab(seen(other, eyes)))


def contrast(light, dark, eyes):
    return (seen(light, eyes)[1] + 0.05) / (seen(dark, eyes)[1] + 0.05)
