"""Remakes the circuit boards, the case and their pictures. `make hardware` runs it."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hw.case import make as case
from hw.case.places import places
from hw.pcb import make as pcb

HW = Path(__file__).parent


def main() -> None:
    for name, text in {**pcb.sources(), "case/places.scad": places()}.items():
        (HW / name).parent.mkdir(exist_ok=True)
        (HW / name).write_text(text, encoding="utf-8")
    for design in pcb.designs():
        stem = HW / "pcb" / design.name / design.name
        with TemporaryDirectory() as scratch:
            pcb.run_kicad(stem.with_suffix(".kicad_pcb"), Path(scratch))
            pcb.write_zip(Path(f"{stem}-gerbers.zip"), pcb.gerbers(Path(scratch)))
            drawn = pcb.picture(design, Path(scratch)).encode()
        subprocess.run(["rsvg-convert", "-w", "900", "-o", f"{stem}.png"], input=drawn, check=True)
    (HW / "case/stl").mkdir(exist_ok=True)
    for name, path in case.mesh_files().items():
        shutil.copyfile(path, HW / f"case/stl/{name}.stl")
    case.exploded_view(HW / "case/exploded.png")


if __name__ == "__main__":
    main()
