"""The settings: what they are (settings.py), and reading and checking them (load.py, checks.py)."""
