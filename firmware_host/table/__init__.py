"""People at a table: edges, commands and a time in, events and a view out. No I/O."""
