"""One game's record: its setup, its journal, and what follows from them. No I/O."""
