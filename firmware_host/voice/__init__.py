"""Speech and tunes for a speaker: making them, keeping them and mixing them."""

#: Every clip is mono, 16 bits, at this rate.
RATE = 22050
