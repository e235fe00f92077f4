// The dome's spring plate rests on a ledge, and the deck keeps its rim in. Two pillars stop the
// plate just past its snap, so that they take a child's weight and the switch does not.

seat = board_top - dome_depth;
stop = seat - dome_travel - 0.5;
mount_outside = 2 * board_hole - 1;
// An Omron SS-5GL, or any switch of that common size: 20 x 6.4 x 10.2, with holes 9.5 apart.
switch_holes = [-4.75, 4.75];
switch_holes_at = stop - 9;

assert(dome_flange + 1 <= mount_outside - 4, "dome_flange: the table takes at most 84 mm");
assert(dome_diameter + 4 <= dome_flange, "dome_flange: the deck needs 2 mm of rim all round");
assert(switch_holes_at >= floor + 12, "dome_depth and dome_travel are too deep: raise inside");

bought_in_dome = [["switch", [-10, -3.2, switch_holes_at - 2.9], [10, 3.2, switch_holes_at + 7.3], 0]];

module ring(outside, within) difference() {
    circle(d = outside, $fn = 96);
    circle(d = within, $fn = 96);
}

module dome_mount() difference() {
    union() {
        layer(floor, floor + 4) circle(d = mount_outside - 0.5, $fn = 96);
        layer(floor + 1, seat) ring(mount_outside - 1, dome_flange - 6);
        layer(floor + 2, board_top) ring(mount_outside, dome_flange + 1);
        layer(floor + 1, stop) for (y = [-17, 8]) box([-8, y], [8, y + 9]);
        layer(floor + 1, floor + 12) discs(all_round(mount_screws), 8);
    }
    layer(0, floor + 11) discs(all_round(mount_screws), pilot);
    layer(0, floor + 5) discs([[-17, 0], [17, 0]], pilot);
    translate([-half, -5, floor + 4.5]) cube([2 * half, 10, 10]); // for the wires
}

// The switch slides in the slots until it clicks just as the plate snaps.
module switch_bracket() difference() {
    union() {
        layer(floor + 4, floor + 7) box([-22, -6], [22, 6.5]);
        layer(floor + 5, switch_holes_at + 6) box([-10, 3.3], [10, 6.4]);
    }
    layer(0, floor + 8) discs([[-17, 0], [17, 0]], screw);
    for (x = switch_holes) translate([x - 1.2, 0, switch_holes_at - 4]) cube([2.4, 10, 8]);
}
