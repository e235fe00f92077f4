"""Shared by the programs under measurement: a thread that makes edges, as a GPIO library's does.

Each line on stdin names an action. Its answer, in seconds, goes back on the descriptor in argv[1].
"""

import os
import sys
import threading
import time

lit = threading.Event()
lit_at = 0.0


def note_lit():
    global lit_at
    if not lit.is_set():
        lit_at = time.perf_counter()
        lit.set()


def timed(edge):
    lit.clear()
    began = time.perf_counter()
    edge()
    if not lit.wait(2):
        raise RuntimeError("the lights did not answer")
    return lit_at - began


def ready(**actions):
    def obey():
        for line in sys.stdin:
            os.write(int(sys.argv[1]), f"{actions[line.strip()]()}\n".encode())
        os._exit(0)

    os.write(int(sys.argv[1]), b"0\n")
    threading.Thread(target=obey, daemon=True).start()
