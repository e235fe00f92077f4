"""Released names that spell an edition or its symbols, for code that knows none."""

#: The edition when none is asked for.
DEFAULT_EDITION = "r2d2"
#: The figure that the tilt sensor was built for, as the doctor and the history name him.
FIGURE = "R2-D2"
#: His key in the store's tallies and in the history's JSON, and his symbol in a saved pop.
FIGURE_KEY = "r2d2"
FIGURE_SYMBOL = "r2"
#: Keys in the state's JSON: who holds the charm, and whether a move is a swap.
HOLDER_KEY = "diamond"
SWAP_KEY = "hug"
