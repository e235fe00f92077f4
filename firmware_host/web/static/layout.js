// Where things are on the board. The table supplies the points, in the order of its lights.

export const TRACK = 28;
export const FINISH = 28;
export const HOMES = 44;
export const PIPS = 60;
export const CORNERS = 67;

// A place is "H", "0" to "27" or "F1" to "F4"; `slot` tells the HOME holes apart.
export function lightOf(corner, place, slot = 0) {
  if (place === "H") return HOMES + 4 * corner + slot;
  if (place[0] === "F") return FINISH + 4 * corner + Number(place[1]) - 1;
  return (Number(place) + 7 * corner) % TRACK;
}

export const scaled = ([x, y], by) => [x * by, y * by];

// A curve from one point to another that bows towards the middle.
export function bow([x1, y1], [x2, y2], pull = 0.36) {
  return `M${x1} ${y1}Q${(x1 + x2) * pull} ${(y1 + y2) * pull} ${x2} ${y2}`;
}
