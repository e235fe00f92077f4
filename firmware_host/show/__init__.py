"""The show: a view and a time give pixels, and a cue gives a tune. No I/O."""
