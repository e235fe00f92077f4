// The box, in four trays. Each is drawn as the top left one. Bolts join their ribs, and the dome's
// mount and the deck reach across their seams.

pi_corner = [-142, 143]; // the Pi's header is along the back wall
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 26.5, 52.5]) pi_corner + [x, -y]];
bay = [-95, 100];
door_size = [pack.x + 24, pack.y + 8];
door_screws = [for (side = [-1, 1]) bay + [side * (pack.x / 2 + 7), 0]];
horn = [-90, 95];
mount_screws = [[-22, 22]];

// What is bought, as boxes from corner to corner, and the tray that holds each.
bought_in_trays = [
    ["Pi 4 and the hat, with plugs", [pi_corner.x, pi_corner.y - 56, floor + 4], [pi_corner.x + 87, pi_corner.y, floor + 36], 0],
    ["the Pi's power plug", [pi_corner.x + 4, pi_corner.y - 96, floor + 3], [pi_corner.x + 18, pi_corner.y - 56, floor + 13], 0],
    ["USB plugs", [pi_corner.x + 87, pi_corner.y - 54, floor + 5], [pi_corner.x + 135, pi_corner.y, floor + 22], 0],
    ["pack", [bay.x - pack.x / 2, bay.y - pack.y / 2, 2.5], [bay.x + pack.x / 2, bay.y + pack.y / 2, 2.5 + pack.z], 3],
];

module quadrant() intersection() {
    outline();
    box([-half, 0.1], [-0.1, half]);
}

module through_back(x, z, d) translate([x, half + 1, z]) rotate([90, 0, 0]) cylinder(d = d, h = wall + 2);

module tray() difference() {
    union() {
        layer(0, floor) difference() {
            quadrant();
            discs(mount_screws, screw);
        }
        layer(1, board_top) intersection() {
            quadrant();
            difference() {
                outline();
                offset(-wall) outline();
            }
        }
        layer(1, board_bottom) for (at = all_round(screws)) if (at.x < 0 && at.y > 0) translate(at)
            difference() {
                circle(d = 9);
                circle(d = pilot);
            }
        layer(1, floor + 10) {
            box([-half + 1, 0.1], [-50, 3]);
            box([-3, 50], [-0.1, half - 1]);
        }
    }
    for (along = [60, 115]) {
        translate([-along, 4, floor + 5]) rotate([90, 0, 0]) cylinder(d = screw, h = 5);
        translate([-4, along, floor + 5]) rotate([0, 90, 0]) cylinder(d = screw, h = 5);
    }
}

module tray_pi() difference() {
    union() {
        tray();
        layer(1, floor + 4) discs(pi_holes, 5.5);
    }
    layer(1.2, floor + 5) discs(pi_holes, 2.1);
    // The deck closes this notch over the power lead and the camera's.
    translate([-half - 1, 55, board_top - 5]) cube([wall + 2, 18, 6]);
    for (x = [-135:8:-70]) translate([x, half - wall - 1, 12]) cube([2, wall + 2, 22]);
}

// The cells are reached from below, and only with a screwdriver.
module tray_pack() difference() {
    union() {
        tray();
        layer(1, pack.z + 5) translate(bay) square(door_size + [4, 2], center = true);
    }
    layer(-1, pack.z + 3) translate(bay) square([pack.x + 1, pack.y + 1], center = true);
    layer(-1, 2.2) translate(bay) square(door_size + [fit, fit], center = true);
    layer(0, 13) discs(door_screws, pilot);
    layer(5, pack.z + 6) translate(bay + [pack.x / 2 - 4, 0]) square([7, 9], center = true);
}

module door() layer(0, 2) difference() {
    translate(bay) square(door_size, center = true);
    discs(door_screws, screw);
}

module tray_speaker() difference() {
    union() {
        tray();
        layer(1, floor + 4) translate(horn) difference() {
            circle(d = speaker + 4);
            circle(d = speaker + fit);
        }
    }
    layer(-1, floor + 1) for (x = [-2:2], y = [-2:2]) if (norm([x, y]) < 2.5)
        translate(horn + [x, y] * speaker / 6) square(3, center = true);
    for (z = arm_bolts) through_back(arm_at, z, screw);
}

module tray_controls() difference() {
    union() {
        tray();
        layer(1, floor + 5) translate(horn) difference() {
            circle(d = piezo + 4);
            circle(d = piezo + fit);
        }
    }
    layer(-1, floor + 1) translate(horn) circle(d = 3);
    for (x = [-60, -88]) through_back(x, 24, button + fit);
    through_back(-118, 24, toggle);
}
