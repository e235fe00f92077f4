"""Pictures of a dome, by POV-Ray: scratched, at a slant, with glare, two dice and a small figure.

example:
  python -m tools.render_dome FOLDER 120

Each is named NNN_NUMBER_SYMBOL_STANCE.jpg. A few more, named bad-*.jpg, must not be read.
With `dot` after the count, the dome has Headache's two dice instead.
"""
# ruff: noqa: E501

import subprocess
import sys
from math import cos, dist, sin, tau
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(x, z) for x in (-1, 1) for z in (-1, 0, 1)],
}
# Flat outlines, as on a printed face.
_SYMBOLS = {
    "blank": ("", []),
    "delta": ("0.8,0.3,0", [(-0.4, -0.2), (0.4, -0.2), (0.17, 0), (0.15, 0.3), (-0.15, 0.3), (-0.17, 0)]),
    "diamond": ("0.05,0.3,0.6", [(0, -0.38), (0.36, 0.1), (0.2, 0.3), (-0.2, 0.3), (-0.36, 0.1)]),
    "hug": ("0.8,0.05,0.3", [(0, -0.36), (0.36, 0.08), (0.3, 0.3), (0.14, 0.33), (0, 0.12), (-0.14, 0.33), (-0.3, 0.3), (-0.36, 0.08)]),
}  # fmt: skip
_DOT_DIE = ("dot", "plain")
_FACES = ("0,0,0", "90,0,0", "0,0,90", "0,0,-90", "-90,0,0", "180,0,0")
_SCENE = """#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 adc_bailout 0.02 }
camera { location <0, 14, -4.2> look_at <0, 0.4, 0> angle 36 }
light_source { <3, 12, -7> rgb 0.55 }
light_source { <-6, 10, 3> rgb 0.35 shadowless }
plane { y, -0.05 pigment { rgb <0.05, 0.2, 0.6> } }
cylinder { -0.04 * y, 0, 3.3 pigment { rgb 0.16 } finish { specular 0.2 } }
torus { 3.35, 0.18 pigment { rgb 0.8 } }
difference {
  sphere { 0, 3.25 } sphere { 0, 3.17 } plane { y, 0 } no_shadow interior { ior 1.49 }
  texture { pigment { rgbt <1, 1, 1, 0.97> } finish { specular 0.9 roughness 0.002 reflection 0.04 } }
  texture { pigment { marble turbulence 1.2 octaves 2 scale <1.3, 2, 3>
    color_map { [0.0 rgbt <1, 1, 1, 0.8>] [0.05 rgbt 1] } } }
}
"""


def _cube(faces: list[str], ink: str) -> str:
    marks = "".join(
        f"union {{ {face} rotate <{turn}> }}"
        for face, turn in zip(faces, _FACES, strict=True)
        if face
    )
    return f"superellipsoid {{ <0.15, 0.15> scale 0.55 pigment {{ rgb <{ink}> }} finish {{ specular 0.2 }} }} {marks}"


def _number_die(number: int, rng: Random) -> str:
    sides = rng.sample([n for n in _PIPS if n not in (number, 7 - number)], 4)
    pip = "cylinder {{ <{0}, 0.5, {1}>, <{0}, 0.556, {1}>, 0.095 pigment {{ rgb 0.01 }} }}"
    faces = [
        "".join(pip.format(0.28 * x, 0.28 * z) for x, z in _PIPS[n])
        for n in (number, *sides, 7 - number)
    ]
    return _cube(faces, "0.95, 0.95, 0.9")


def _symbol_die(symbol: str, rng: Random) -> str:
    def face(name: str) -> str:
        ink, points = _SYMBOLS[name]
        outline = ", ".join(f"<{x}, {z}>" for x, z in [*points, *points[:1]])
        return (
            ink
            and f"prism {{ 0.5, 0.556, {len(points) + 1}, {outline} pigment {{ rgb <{ink}> }} }}"
        )

    if symbol in _DOT_DIE:  # as white as the other, and its dot is not unlike a 1
        dot = "cylinder { 0.5 * y, 0.556 * y, 0.15 pigment { rgb <0.75, 0.02, 0.03> } }"
        dotted = 0 if symbol == "dot" else rng.randint(1, 5)
        return _cube([dot * (side == dotted) for side in range(6)], "0.95, 0.95, 0.9")
    return _cube(
        [face(name) for name in (symbol, *rng.choices(list(_SYMBOLS), k=5))], "0.95, 0.85, 0.5"
    )


def _figure(standing: bool, rng: Random) -> str:
    body = (
        "cylinder { 0.1 * y, 1.05 * y, 0.36 pigment { rgb 0.9 } }"
        "sphere { 1.05 * y, 0.36 pigment { rgb 0.55 } finish { specular 0.6 } }"
        "torus { 0.27, 0.07 translate 1.27 * y pigment { rgb <0, 0.1, 0.7> } }"
        "box { <-0.1, 0.3, -0.38>, <0.1, 0.9, 0.38> pigment { rgb <0, 0.1, 0.7> } }"
        "box { <-0.52, 0, -0.13>, <0.52, 0.95, 0.13> pigment { rgb 0.85 } }"
    )
    lying = f"rotate {rng.choice((0, 180))} * y rotate 90 * x translate <0, 0.38, -0.7>"
    return f"union {{ {body} {'' if standing else lying} }}"


def scene(rng: Random, number: int, symbol: str, standing: bool, trouble: str = "") -> str:
    while True:
        polar = [(1.95 * rng.random() ** 0.5, tau * rng.random()) for _ in range(3)]
        spots = [(reach * cos(angle), reach * sin(angle)) for reach, angle in polar]
        if all(dist(spots[n], spots[n - 1]) > 1.55 for n in range(3)):
            break
    cocked = "rotate <38, 0, 12> translate 0.25 * y" if trouble == "cocked" else ""
    things = (
        f"union {{ {_number_die(number, rng)} {cocked} translate 0.55 * y }}",
        f"union {{ {_symbol_die(symbol, rng)} translate 0.55 * y }}",
        _figure(standing, rng),
    )
    text = _SCENE
    for thing, (x, z) in zip(things[: 2 if symbol in _DOT_DIE else 3], spots, strict=False):
        text += f"object {{ {thing} rotate {rng.uniform(0, 360)} * y translate <{x}, 0, {z}> }}\n"
    for _ in range(3):  # the board's own lights, which are never the same twice
        angle, hue = tau * rng.random(), rng.choice(("1,0,0", "0,1,0.1", "1,0.8,0", "0,0.3,1"))
        text += f"light_source {{ <{5 * cos(angle)}, 0.8, {5 * sin(angle)}> rgb 0.3 * <{hue}> shadowless }}\n"
    x, z = spots[0]
    if trouble == "hand":
        fingers = (
            f"sphere {{ 0, 1 scale <0.5, 0.4, 2.4> translate <{x + n}, 3.6, {z - 1.5}> }}"
            for n in (-0.9, 0, 0.9)
        )
        text += f"union {{ {''.join(fingers)} sphere {{ <{x}, 3, {z - 5}>, 2 }} pigment {{ rgb <0.8, 0.5, 0.38> }} }}"
    elif trouble == "glare":
        text += f"light_source {{ <{x}, 9, {z}> rgb 40 spotlight point_at <{x}, 0, {z}> radius 4 falloff 7 }}"
        text += f"sphere {{ <{x * 0.8}, 3.4, {z * 0.8 - 0.8}>, 0.5 pigment {{ rgbt <1, 1, 1, 0.3> }} finish {{ emission 3 }} no_shadow }}"
    elif trouble == "moved":
        text = text.replace("look_at <0,", "look_at <1.2,")
    elif trouble == "dark":
        text = (
            text.replace("rgb 0.55 }\nlight", "rgb 0.003 }\nlight")
            .replace("rgb 0.35 ", "rgb 0.002 ")
            .replace("rgb 0.3 *", "rgb 0.01 *")
        )
        text = text.replace("max_trace_level", "ambient_light 0 max_trace_level")
    return text


def render(text: str, path: Path) -> None:
    with TemporaryDirectory() as scratch:
        Path(scratch, "dome.pov").write_text(text)
        command = ["povray", "dome.pov", "+W400", "+H300", "-D", "+WT1", "+Odome.png"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        Image.open(Path(scratch, "dome.png")).convert("RGB").filter(
            ImageFilter.GaussianBlur(0.6)
        ).save(path, quality=70)


def main(folder: Path, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for trouble in ("hand", "cocked", "glare", "moved", "dark"):
        for n in range(2):
            path = folder / f"bad-{trouble}-{n}.jpg"
            if not path.exists():
                render(scene(Random(path.name), 3 + 2 * n, "hug", False, trouble), path)
    for n in range(count):
        rng = Random(n)
        number, symbol, standing = n % 6 + 1, rng.choice(list(_SYMBOLS)), rng.random() < 0.4
        path = folder / f"{n:03}_{number}_{symbol}_{'standing' if standing else 'fallen'}.jpg"
        if not path.exists():
            render(scene(rng, number, symbol, standing), path)


def with_the_dot_die(folder: Path, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for n in range(count):
        number, is_up = n % 6 + 1, n % 5 < 2
        path = folder / f"{n:03}_{number}_{'dot' if is_up else 'blank'}.jpg"
        if not path.exists():
            render(scene(Random(n), number, "dot" if is_up else "plain", False), path)


if __name__ == "__main__":
    (with_the_dot_die if sys.argv[3:] == ["dot"] else main)(Path(sys.argv[1]), int(sys.argv[2]))
