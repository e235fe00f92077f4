// The parts of the board that stay put through a game.

import { at, decor, guitar } from "./art.js";
import { svg } from "./dom.js";
import { CORNERS, FINISH, HOMES, PIPS, TRACK, bow, scaled } from "./layout.js";

const line = (points) => `M${points.join("L")}`;

// A smooth closed curve through the points (Catmull-Rom).
function loop(points) {
  const point = (n) => points.at(n % points.length);
  const handle = (from, to, away) => from.map((value, axis) => value + (to[axis] - away[axis]) / 6);
  const legs = points.map((here, n) =>
    `C${handle(here, point(n + 1), point(n - 1))} ${handle(point(n + 1), here, point(n + 2))} ${point(n + 1)}`);
  return `M${points[0]}${legs.join("")}z`;
}

export function scenery(id, points, { edition, seats, marks }) {
  const track = points.slice(0, TRACK);
  const socket = (radius) => ([cx, cy]) => svg("circle", { class: "socket", cx, cy, r: radius });
  return [
    svg("rect", { class: "rim", x: -102, y: -99, width: 204, height: 204, rx: 20 }),
    svg("rect", { class: "rim", x: -102, y: -102, width: 204, height: 204, rx: 20 }),
    svg("rect", { x: -99.5, y: -99.5, width: 199, height: 199, rx: 18, fill: `url(#${id}-deck)` }),
    ...decor(edition),
    ...marks.map((mark) => string(mark, track)).filter(Boolean),
    svg("path", { class: "road-edge", d: loop(track) }),
    ...seats.map((seat) => lanes(seat, points)),
    svg("path", { class: "road", d: loop(track) }),
    ...seats.map((seat) => start(seat, track)),
    ...points.slice(0, FINISH).map(socket(4.7)),
    ...points.slice(FINISH, PIPS).map(socket(4.2)),
    ...points.slice(CORNERS).map(([cx, cy]) => svg("circle", { class: "bezel", cx, cy, r: 4 })),
    svg("text", { class: "caption", y: points.at(-1)[1] + 9.5 }, "BATTERY"),
    ...marks.map((mark) => sign(mark, track, seats)),
  ];
}

function lanes({ hue, corner, playing }, points) {
  const rows = [FINISH, HOMES].map((first) => line(points.slice(first + 4 * corner, first + 4 * corner + 4)));
  return svg("g", { class: playing ? hue : `${hue} empty` },
    rows.flatMap((d) => [svg("path", { class: "lane-edge", d }), svg("path", { class: "lane", d })]));
}

function start({ hue, corner }, track) {
  const [here, next] = track.slice(7 * corner);
  const angle = (Math.atan2(next[1] - here[1], next[0] - here[0]) * 180) / Math.PI;
  return svg("g", { class: hue, transform: at(here, `rotate(${angle})`) },
    svg("circle", { class: "start", r: 7.4 }),
    svg("path", { class: "start", d: "M6 -4L11.8 0L6 4z" }));
}

function string({ space, kind }, track) {
  const reach = { guitar: 7, warp: 14 }[kind];
  return reach && svg("path", { class: "string", d: bow(track[space], track[(space + reach) % TRACK], 0.3) });
}

function sign({ space, kind, colour }, track, seats) {
  const outside = Math.max(...track[space].map(Math.abs)) > 75; // elsewhere HOME is in the way
  const where = scaled(track[space], outside ? 1.175 : 0.85);
  if (kind === "guitar") {
    const { hue } = seats.find((seat) => seat.colour === colour);
    const tilt = Math.abs(where[1]) > Math.abs(where[0]) ? 62 : 24;
    return svg("g", { class: hue, transform: at(where, `rotate(${tilt}) scale(1.1)`) }, guitar());
  }
  return svg("g", { transform: at(where) },
    svg("circle", { class: "badge", r: 4.3 }),
    svg("text", { class: "badge-text", y: 1.6 }, kind === "warp" ? "⇄" : "×2"));
}
