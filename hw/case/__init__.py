"""The peg table's case and the panel's grid, in OpenSCAD."""
