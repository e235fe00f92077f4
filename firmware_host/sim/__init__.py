"""What stands in for the world: mock pins, virtual time, scripts and the terminal board."""
