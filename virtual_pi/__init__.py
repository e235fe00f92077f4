"""An arm64 Debian guest in QEMU that popdome's libraries take for a Raspberry Pi."""
