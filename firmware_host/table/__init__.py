"""One evening at the table: inputs and a time in, events and a view out. No I/O."""
