"""Finding what is wrong with a build: `popdome doctor` and the guided `popdome check`."""
