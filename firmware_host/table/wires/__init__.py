"""From the edges on the wires to what a hand, or the figure in the dome, did."""
