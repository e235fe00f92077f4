"""Runs in the system's Python, which has KiCad's module: in_kicad.py BOARD FOLDER

Pours the planes, and writes the design-rule report, the pads as KiCad reads them, the Gerbers,
the drill files and a picture of each side.
"""

import json
import sys
from pathlib import Path
from typing import Any

import pcbnew

_GERBERS = ("F_Cu", "B_Cu", "F_Paste", "F_SilkS", "B_SilkS", "F_Mask", "B_Mask", "Edge_Cuts")


def plot(board: Any, folder: Path, form: int) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder))
    options.SetUseGerberProtelExtensions(True)
    options.SetExcludeEdgeLayer(True)
    for layer in _GERBERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, form, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()


def main(source: Path, folder: Path) -> None:
    board = pcbnew.LoadBoard(str(source))
    board.BuildConnectivity()
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.WriteDRCReport(board, str(folder / "drc.txt"), pcbnew.EDA_UNITS_MILLIMETRES, True)
    pads = [
        (part.GetReference(), pad.GetNumber(), pad.GetNetname(), *pcbnew.ToMM(pad.GetPosition()))
        for part in board.GetFootprints()
        for pad in part.Pads()
    ]
    (folder / "pads.json").write_text(json.dumps(pads))
    plot(board, folder / "gerbers", pcbnew.PLOT_FORMAT_GERBER)
    plot(board, folder / "pictures", pcbnew.PLOT_FORMAT_SVG)
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), False)
    drills.CreateDrillandMapFilesSet(str(folder / "gerbers"), True, False)


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:]))
