import shutil
from itertools import combinations
from math import dist

import pytest
import trimesh
from manifold3d import Manifold, Mesh

from hw.case import make
from hw.case.places import places
from hw.pcb import quarter

BED = 220
STLS = sorted((make.HERE / "stl").glob("*.stl"))


def solid(mesh):
    made = Manifold(Mesh(mesh.vertices.astype("float32"), mesh.faces.astype("uint32")))
    assert made.volume() > 0
    return made


@pytest.fixture(scope="module")
def table():
    return [(name, mesh, solid(mesh)) for name, mesh in make.assembly()]


def collisions(parts):
    for (one, a, first), (other, b, second) in combinations(parts, 2):
        near = (a.bounds[0] < b.bounds[1]).all() and (b.bounds[0] < a.bounds[1]).all()
        if near and (shared := first ^ second).volume() > 0.5:
            yield one, other, [round(mm, 1) for mm in shared.bounding_box()]


def test_the_files_are_current():
    assert (make.HERE / "places.scad").read_text() == places()
    fresh = make.mesh_files()
    assert [path.stem for path in STLS] == sorted(fresh)
    for path in STLS:
        kept, made = trimesh.load_mesh(path), trimesh.load_mesh(fresh[path.stem])
        assert kept.volume == pytest.approx(made.volume, rel=1e-5), f"{path.name}: make hardware"
        assert kept.center_mass == pytest.approx(made.center_mass, abs=0.01)


@pytest.mark.parametrize("path", STLS, ids=lambda path: path.stem)
def test_each_is_closed_and_in_one_piece_and_fits_the_bed(path):
    mesh = trimesh.load_mesh(path)
    assert mesh.is_watertight
    assert mesh.is_volume
    assert len(solid(mesh).decompose()) == 1
    assert max(mesh.extents) <= BED


def test_no_parts_collide(table):
    assert list(collisions(table)) == []


def test_a_socket_out_of_place_would(table):
    _, mesh, _ = next(part for part in table if part[0] == "socket")
    moved = mesh.copy().apply_translation((1, 0, 0))
    decks = [part for part in table if part[0].startswith("deck")]
    assert list(collisions([("socket", moved, solid(moved)), *decks]))


def test_every_socket_and_lens_is_over_its_pixel(table):
    pixels = [(x, -y) for x, y in quarter.strip()]
    under = set()
    for name, mesh, _ in table:
        if name in ("socket", "lens"):
            middle = mesh.bounds.mean(axis=0)[:2]
            pixel = min(pixels, key=lambda at: dist(at, middle))
            assert dist(pixel, middle) <= (0.02 if name == "socket" else 1.51)
            under.add(pixels.index(pixel))
    assert under == set(quarter.pixel_map())


def resized(tmp_path, *lines):
    for path in make.HERE.glob("*.scad"):
        shutil.copy(path, tmp_path)
    names = tuple(line.split()[0] + " " for line in lines)
    kept = (tmp_path / "sizes.scad").read_text().splitlines()
    kept = [line for line in kept if not line.startswith(names)]
    (tmp_path / "sizes.scad").write_text("\n".join([*kept, *lines]))
    return tmp_path


def test_another_peg_gives_another_socket(tmp_path):
    wider = trimesh.load_mesh(make.mesh_file("socket", resized(tmp_path, "peg_stem = 10;")))
    assert wider.is_volume
    assert wider.volume < trimesh.load_mesh(make.mesh_file("socket")).volume - 150


@pytest.mark.parametrize("line", ["peg_stem = 12;", "dome_flange = 90;", "dome_depth = 25;"])
def test_a_size_that_cannot_be_built_is_named(tmp_path, line):
    with pytest.raises(ValueError, match=line.split()[0]):
        make.facts(resized(tmp_path, line))
