"""The parts, with their makers' numbers, pins and land patterns."""

from hw.pcb.design import Footprint, Kind, Pad

Size = tuple[float, float]


def _two_rows(name: str, xs: float, left: list[float], right: list[float], size: Size) -> Footprint:
    """Pins count down the left side and up the right."""
    places = [*((-xs, y) for y in left), *((xs, y) for y in right)]
    pads = tuple(Pad(str(n), at, size) for n, at in enumerate(places, 1))
    x, y = xs + size[0] / 2 + 0.25, max(left) + size[1] / 2 + 0.65 * bool(max(left)) + 0.1
    return Footprint(name, pads, (-x, -y, x, y))


def _jst(series: str, ways: int) -> Kind:
    pitch, size, drill, (side, back, front), tail = {
        "XH": (2.5, (1.7, 1.95), 1.0, (2.95, 2.85, 3.9), "XH-A"),
        "PH": (2.0, (1.2, 1.75), 0.75, (2.45, 2.2, 3.3), "PH-K-S"),
    }[series]
    pads = tuple(Pad(str(n + 1), (n * pitch, 0), size, drill) for n in range(ways))
    room = (-side, -back, (ways - 1) * pitch + side, front)
    footprint = Footprint(f"JST_{series}_{ways}", pads, room)
    return Kind(f"JST {series}, {ways} ways", "JST", f"B{ways}B-{tail}(LF)(SN)", footprint)


def _header(columns: int) -> Footprint:
    pads = tuple(
        Pad(str(n + 1), (round(n // 2 * 2.54, 2), n % 2 * 2.54), (1.5, 1.5), 1.0)
        for n in range(2 * columns)
    )
    return Footprint(f"Header_2x{columns}", pads, (-1.4, -1.4, columns * 2.54 - 1.14, 3.94))


_0603 = _two_rows("0603", 0.825, [0], [0], (0.8, 0.95))
_1206 = _two_rows("1206", 1.475, [0], [0], (1.15, 1.8))
_1812 = _two_rows("1812", 2.14, [0], [0], (1.15, 3.4))
_SOT23 = _two_rows("SOT-23", 0.95, [-0.95, 0.95], [0], (1.45, 0.6))
_SOT23_5 = _two_rows("SOT-23-5", 1.15, [-0.95, 0, 0.95], [0.95, -0.95], (1.3, 0.6))
_EIGHT = [round(1.27 * (n - 3.5), 3) for n in range(8)]
_SOIC16 = _two_rows("SOIC-16", 2.475, _EIGHT, _EIGHT[::-1], (1.95, 0.6))
_PLCC4 = _two_rows("PLCC-4_5050", 2.45, [-1.65, 1.65], [1.65, -1.65], (1.5, 0.9))

PIXEL = Kind("WS2812B", "Worldsemi", "WS2812B-B/T", _PLCC4, ("VDD", "DOUT", "VSS", "DIN"))
# A 74AHCT is rated from 4.5 V only. This one works on a tired pack, and its input does not feed it.
SHIFTER = Kind(
    "SN74LV1T34", "Texas Instruments", "SN74LV1T34DBVR", _SOT23_5, ("NC", "A", "GND", "Y", "VCC")
)
ADC = Kind(
    "MCP3008",
    "Microchip",
    "MCP3008-I/SL",
    _SOIC16,
    (*(f"CH{n}" for n in range(8)), "DGND", "CS", "DIN", "DOUT", "CLK", "AGND", "VREF", "VDD"),
)
P_FET = Kind("AO3401A", "Alpha & Omega", "AO3401A", _SOT23, ("G", "S", "D"))
N_FET = Kind("AO3400A", "Alpha & Omega", "AO3400A", _SOT23, ("G", "S", "D"))
FUSE = Kind("1.1 A resettable", "Bourns", "MF-MSMF110-2", _1812)
#: The fuse is sure to trip at this, so nothing after it carries more for long.
WORST_AMPS = 2.2
C_100N = Kind("100 nF", "Yageo", "CC0603KRX7R9BB104", _0603)
C_22U = Kind("22 µF", "Samsung", "CL31A226KAHNNNE", _1206)
R_220, R_330, R_10K, R_100K = (
    Kind(value, "Yageo", f"RC0603FR-07{code}L", _0603)
    for value, code in (("220 Ω", "220R"), ("330 Ω", "330R"), ("10 kΩ", "10K"), ("100 kΩ", "100K"))
)
# Power is on XH plugs and signals on PH, so that the pack fits no GPIO's socket.
XH2, XH3, PH2, PH3 = _jst("XH", 2), _jst("XH", 3), _jst("PH", 2), _jst("PH", 3)
PI_SOCKET = Kind("Socket, 2 × 20", "Sullins", "PPTC202LFBN-RC", _header(20))
JUMPERS = Kind("Header, 2 × 2", "Sullins", "PRPC002DAAN-RC", _header(2))


def hole(diameter: float) -> Kind:
    pads = (Pad("", (0, 0), (diameter, diameter), diameter),)
    return Kind("Hole", "", "", Footprint(f"Hole_{diameter}", pads, (-2.7, -2.7, 2.7, 2.7)))
