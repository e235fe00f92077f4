// The page's own drawings, each centred on (0, 0) in the board's units.

import { svg } from "./dom.js";

const SHAPES = {
  red: "M-5.2 0a5.2 5.2 0 1 0 10.4 0a5.2 5.2 0 1 0 -10.4 0z",
  green: "M0 -5.9L5.7 4.3H-5.7z",
  yellow: "M-4.4 -4.4h8.8v8.8h-8.8z",
  blue: "M0 -6.1L6.1 0L0 6.1L-6.1 0z",
};
export const SHAPE_NAMES = { red: "round", green: "triangle", yellow: "square", blue: "diamond" };
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const INK = "#1b2340";

export const at = ([x, y], more = "") => `translate(${x} ${y}) ${more}`;
const path = (d, fill, more = {}) => svg("path", { d, fill, ...more });
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

export function peg(hue) {
  const d = SHAPES[hue];
  return [
    svg("path", { d, class: "peg-shadow", transform: "translate(0.9 1.8) scale(1.15)" }),
    svg("path", { d, class: "peg-edge" }),
    svg("path", { d, class: "peg-body" }),
    path(d, "#fff", { opacity: 0.42, transform: "translate(-0.3 -0.5) scale(0.5)" }),
  ];
}

export const token = (hue) =>
  svg("svg", { class: `token ${hue}`, viewBox: "-7.5 -7.5 15 15", "aria-hidden": "true" }, peg(hue));

const cube = (...face) => [
  svg("rect", { x: -8, y: -6.6, width: 16.6, height: 16, rx: 3.6, fill: "#0004" }),
  svg("rect", { x: -8, y: -8, width: 16, height: 16, rx: 3.4, fill: "#fff", stroke: "#aab4c8", "stroke-width": 0.5 }),
  ...face.flat(),
];

export function die(number) {
  const mark = svg("text", { y: 4, "font-size": 11, "font-weight": 800, "text-anchor": "middle", fill: INK }, "?");
  const pips = PIPS[number].map((n) => dot(((n % 3) - 1) * 4.2, (Math.floor(n / 3) - 1) * 4.2, 1.55, INK));
  return cube(number ? pips : mark);
}

export const gem = () => [
  path("M-3.2 -4h6.4l2.6 3.2L0 5.4L-5.8 -0.8z", "#b9f3ff", { stroke: "#17678a", "stroke-width": 0.6, "stroke-linejoin": "round" }),
  path("M-5.8 -0.8h11.6M-3.2 -4l1.2 3.2L0 5.4L2 -0.8L3.2 -4M-2 -0.8L0 -4L2 -0.8", "none", { stroke: "#17678a", "stroke-width": 0.35 }),
];

const FACES = {
  diamond: gem,
  hug: () => path("M0 5.2C-8.5 -0.6 -4 -7.4 0 -2.8C4 -7.4 8.5 -0.6 0 5.2z", "#f0368f"),
  delta: () => [
    path("M-3.4 1.5C-3.8 -6.5 -1 -4.5 0 -3.8C1 -4.5 3.8 -6.5 3.4 1.5z", "#e2691a"),
    path("M-6.6 -0.6Q0 3.2 6.6 -0.6Q5.5 4.4 0 4.4Q-5.5 4.4 -6.6 -0.6z", "#9c3f08"),
  ],
};
export const symbolDie = (symbol) => cube(FACES[symbol]?.() ?? []);

export const robot = () => [
  path("M-7.2 -3h2v10.5h1.2v2.2h-4.4v-2.2h1.2zM7.2 -3h-2v10.5h-1.2v2.2h4.4v-2.2h-1.2z", "#e8edf7", { stroke: INK, "stroke-width": 0.45 }),
  path("M-5 -4.4h10v10l-1.6 1.8h-6.8l-1.6 -1.8z", "#fff", { stroke: INK, "stroke-width": 0.45 }),
  path("M-5 -4.4a5 5.4 0 0 1 10 0z", "#c2cbdc", { stroke: INK, "stroke-width": 0.45 }),
  path("M-3.4 -3h6.8v1.2h-6.8zM-1.3 -0.6h2.6v5h-2.6zM-4.6 -5.7h9.2v0.8h-9.2z", "#2560d8"),
  dot(0, -7.6, 1.3, INK),
  dot(2.7, -6.8, 0.6, "#e5303e"),
];

export const guitar = () => [
  path("M-0.55 -7.5h1.1v7h-1.1zM-1.1 -9h2.2v2.2h-2.2z", "#ffe7b8", { stroke: INK, "stroke-width": 0.35 }),
  svg("path", {
    class: "hue", stroke: "#fff", "stroke-width": 0.6,
    d: "M0 -2C3.4 -2 2.8 0.6 2.2 1.5C4.6 3 4.2 7 0 7C-4.2 7 -4.6 3 -2.2 1.5C-2.8 0.6 -3.4 -2 0 -2z",
  }),
  dot(0, 1.6, 1.1, INK),
];

const gradient = (id, attributes, ...stops) =>
  svg("radialGradient", { id, ...attributes }, stops.map((stop) => svg("stop", stop)));

// Gradients take their colours from where they are defined, so each board has its own.
export const paints = (id) =>
  svg("defs", {},
    gradient(`${id}-deck`, { r: 0.72 }, { offset: 0, class: "deck-in" }, { offset: 1, class: "deck-out" }),
    gradient(`${id}-glass`, { cx: 0.42, cy: 0.38, r: 0.66 },
      { offset: 0.55, "stop-color": "#fff", "stop-opacity": 0 },
      { offset: 0.9, "stop-color": "#8fd0ff", "stop-opacity": 0.5 },
      { offset: 1, "stop-color": "#3f7fc4", "stop-opacity": 0.75 }),
    svg("filter", { id: "blur", x: "-20%", y: "-20%", width: "140%", height: "140%" },
      svg("feGaussianBlur", { stdDeviation: 1.7 })));

// Stars, bubbles or glitter, scattered the same way every time.
export function decor(edition) {
  return Array.from({ length: edition === "r2d2" ? 150 : 70 }, (_, n) => {
    const where = [((n * 0.7548777) % 1) * 184 - 92, ((n * 0.5698403) % 1) * 184 - 92];
    const size = 0.3 + ((n * n * 0.137) % 1) * 0.7;
    const shape = {
      r2d2: { d: "M-0.6 0a0.6 0.6 0 1 0 0 -0.01z", opacity: size },
      trolls: { d: "M0 -2.6Q0 0 2.6 0Q0 0 0 2.6Q0 0 -2.6 0Q0 0 0 -2.6z", opacity: 0.4 },
    }[edition] ?? { d: "M-5 0a5 5 0 1 0 0 -0.01z", opacity: 0.09 };
    return svg("path", { class: "decor", transform: at(where, `scale(${size})`), ...shape });
  });
}
