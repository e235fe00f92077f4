// The top: a quarter lies on each circuit board. Sockets and lenses go in from below, and their
// flanges keep a child from pulling them out.

socket_outside = 13;
lens_outside = 8;
pocket = 3; // deeper than a pixel is high
dome_hole = dome_diameter + 1;

assert(peg_stem + fit <= socket_outside - 2, "peg_stem: a socket takes at most 11 mm");

module deck_shape() difference() {
    intersection() {
        outline();
        box([-half, seam + 0.1], [seam - 0.1, half]);
    }
    circle(d = dome_hole, $fn = 96);
    discs(screws, screw);
}

module deck(signs) {
    lenses = concat([lamp], signs);
    layer(board_top, board_top + pocket) difference() {
        deck_shape();
        discs(sockets, socket_outside + 2 + fit);
        discs(pixels, 11);
        discs(lenses, 11);
        discs(pins, 4);
    }
    layer(board_top + pocket, top - 3) difference() {
        deck_shape();
        discs(sockets, socket_outside + fit);
        discs(lenses, lens_outside + fit);
    }
    layer(top - 3, top) difference() {
        deck_shape();
        discs(sockets, socket_outside + fit);
        discs(lenses, lens_outside + fit);
        discs(screws, 6.2);
    }
}

// Print these two in clear or natural filament. A socket stands on the board round its pixel, so
// that no peg presses on that, and its rim glows round a peg that lets no light through.
module socket() translate([0, 0, board_top]) rotate_extrude() polygon([
    [5.6, 0], [socket_outside / 2 + 1, 0], [socket_outside / 2 + 1, pocket - 0.2],
    [socket_outside / 2, pocket - 0.2], [socket_outside / 2, top - board_top],
    [(peg_stem + fit) / 2, top - board_top], [(peg_stem + fit) / 2, pocket + 0.8], [0, pocket + 0.8],
    [0, pocket], [4.6, pocket], [5.6, pocket - 1],
]);

module lens() {
    layer(board_top + 1.9, board_top + pocket - 0.1) circle(d = lens_outside + 2);
    layer(board_top + 2, top) circle(d = lens_outside);
}

module peg() translate([0, 0, top + 0.05]) rotate_extrude() polygon([
    [0, -6.5], [peg_stem / 2 - 0.6, -6.5], [peg_stem / 2, -5.5], [peg_stem / 2, 0],
    [peg_head / 2, (peg_head - peg_stem) / 2], [peg_head / 2, 20], [peg_head / 2 - 1, 21], [0, 21],
]);
