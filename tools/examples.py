"""The positions that the rules page shows."""

from firmware_host.rules import Rules

EXAMPLES = {
    "six": (
        Rules("classic"),
        "red=H,H,2,12 green=H,H,H,1 yellow=H,H,H,H blue=H,H,H,3 turn=red",
        "6",
    ),
    "finish": (Rules("classic"), "red=H,27,F1,F2 yellow=H,H,4,F4 turn=red", "4"),
    "guitars": (Rules("trolls"), "red=H,H,1,22 blue=H,H,0,F4 turn=red diamond=blue", "2"),
    "headache": (Rules("headache"), "red=1a*2 green=X2,1e*3 blue=0b,6d,X4*3,5c turn=red", "3"),
    "warp": (
        Rules("classic", ["warp", "double-trouble"]),
        "red=H,H,1,12 blue=H,H,H,3 turn=red",
        "4",
    ),
}


def example_svg(name: str) -> str:
    rules, text, pop = EXAMPLES[name]
    position = rules.position(text)
    return rules.svg(position, rules.turn(position, pop).legal_moves)
