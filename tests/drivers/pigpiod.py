"""A stand-in pigpiod on loopback, written from pigpio's description of its socket interface.

A command is four 32-bit words: its number, two parameters, and the length of any extension. The
reply repeats the first three and ends with the result. After NOIB a socket carries only reports:
sequence (16 bits), flags (16), tick (32) and the levels of GPIO 0 to 31 (32).
"""

import socket
import struct
import threading
import time
from contextlib import suppress

MODES, MODEG, PUD, READ, WRITE, PWM, PRS, PFS, BR1 = 0, 1, 2, 3, 4, 5, 6, 7, 10
TICK, HWVER, NB, NC, PRG, PFG, GDC, FG, NOIB = 16, 17, 19, 21, 22, 23, 83, 97, 99
BSPIC, BSPIO, BSPIX = 111, 112, 113
PI_4 = 0xC03111
UNKNOWN_COMMAND, NOT_PWM, NOT_SPI = -88, -92, -142
# All that its software PWM can do at the default sample rate.
FREQUENCIES = (
    8000,
    4000,
    2000,
    1600,
    1000,
    800,
    500,
    400,
    320,
    250,
    200,
    160,
    100,
    80,
    50,
    40,
    20,
    10,
)


class Pigpiod:
    def __init__(self, port=0, first_tick=0):
        self.volts = 4.5
        self.tones = []
        self.unknown = []
        self.modes, self.pulls, self.duties, self.ranges, self.hertz = {}, {}, {}, {}, {}
        self.glitch_filters = {}
        self._spi = {}
        self._grounded = set()
        self._watching = {}  # notification handle: socket and bits
        self._sockets = []
        self._tick_zero = time.monotonic() - first_tick / 1e6
        self._lock = threading.RLock()
        self._listener = socket.create_server(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def tick(self):
        return int((time.monotonic() - self._tick_zero) * 1e6) % 2**32

    def wind_on(self, tick):
        self._tick_zero = time.monotonic() - tick / 1e6

    def watches(self, gpio):
        return any(bits >> gpio & 1 for _, bits in list(self._watching.values()))

    def ground(self, gpio, *changes):
        """Send one packet of reports: (closed, microseconds ago) for each edge."""
        with self._lock:
            reports, now = b"", self.tick
            for closed, ago in changes:
                (self._grounded.add if closed else self._grounded.discard)(gpio)
                reports += struct.pack("HHII", 0, 0, (now - ago) % 2**32, self._levels())
            for link, bits in self._watching.values():
                if bits >> gpio & 1:
                    with suppress(OSError):
                        link.sendall(reports)

    def die(self):
        for link in (self._listener, *self._sockets):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)
            link.close()

    def _levels(self):
        high = (
            gpio for gpio, pull in self.pulls.items() if pull == 2 and gpio not in self._grounded
        )
        return sum(1 << gpio for gpio in high)

    def _accept(self):
        with suppress(OSError):
            while True:
                link = self._listener.accept()[0]
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets.append(link)
                threading.Thread(target=self._serve, args=[link], daemon=True).start()

    def _serve(self, link):
        with suppress(OSError, struct.error), link, link.makefile("rb") as incoming:
            while True:
                command, p1, p2, length = struct.unpack("IIII", incoming.read(16))
                if command == NC:
                    self._watching.pop(p1, None)
                    return
                extension = incoming.read(length)
                with self._lock:
                    result = self._do(link, command, p1, p2, extension)
                    data = result if isinstance(result, bytes) else b""
                    word = (len(data) if data else result or 0) % 2**32
                    link.sendall(struct.pack("IIII", command, p1, p2, word) + data)

    def _do(self, link, command, gpio, value, extension):
        setters = {MODES: self.modes, PUD: self.pulls, PRS: self.ranges, FG: self.glitch_filters}
        getters = {
            MODEG: (self.modes, 0),
            PRG: (self.ranges, 255),
            PFG: (self.hertz, 800),
            GDC: (self.duties, NOT_PWM),
        }
        facts = {
            BR1: self._levels(),
            TICK: self.tick,
            HWVER: PI_4,
            READ: self._levels() >> gpio & 1,
        }
        if command in setters:
            setters[command][gpio] = value
        elif command in getters:
            return getters[command][0].get(gpio, getters[command][1])
        elif command in facts:
            return facts[command]
        elif command == WRITE:
            self.modes[gpio] = 1
            self.duties.pop(gpio, None)
        elif command == PFS:
            self.hertz[gpio] = min(FREQUENCIES, key=lambda hertz: abs(hertz - value))
            return self.hertz[gpio]
        elif command == PWM:
            self.duties[gpio] = value
            self.tones += [self.hertz[gpio]] if value else []
        elif command == NOIB:
            handle = len(self._sockets)
            self._watching[handle] = link, 0
            return handle
        elif command == NB:
            if gpio in self._watching:
                self._watching[gpio] = self._watching[gpio][0], value
        elif command == BSPIO:
            self._spi[gpio] = struct.unpack("IIIII", extension)[:3]
        elif command == BSPIC:
            self._spi.pop(gpio, None)
        elif command == BSPIX:
            return self._mcp3008(extension) if self._spi.get(gpio) == (19, 20, 21) else NOT_SPI
        else:
            self.unknown.append(command)
            return UNKNOWN_COMMAND
        return 0

    def _mcp3008(self, sent):
        reading = round(self.volts / 2 / 3.3 * 1024) if sent[:2] == b"\x01\x80" else 0
        return reading.to_bytes(3)
