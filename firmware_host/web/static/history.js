// The history dialog: past games, a replay, and how fair the dice have been.

import { call } from "./api.js";
import { Board } from "./board.js";
import { byId, html, reporting, setText, svg } from "./dom.js";

let board;

export function openHistory(about) {
  board ??= new Board(byId("replay-board"), about);
  byId("history").showModal();
  reporting("history-error", async () => {
    const { games, dice, figure } = await call("history");
    const title = (game) => about.editions.find(({ name }) => name === game.edition)?.title ?? game.edition;
    byId("games").replaceChildren(...games.map((game) => html("li", {},
      html("button", { "data-game": game.id, onclick: () => reporting("history-error", () => replay(game.id)) },
        `Game ${game.id}: ${game.result}`,
        html("small", {}, `${title(game)}, ${game.players.length} colours, ${game.pops} ${game.pops === 1 ? "pop" : "pops"}`)))));
    const shaken = figure.standing + figure.fallen;
    const plots = Object.entries(dice).flatMap(([name, die]) => [plot(die.counts), html("p", {}, `The ${name} die ${die.verdict}.`)]);
    if (shaken) plots.push(html("p", {}, `${figure.name} stood after ${figure.standing} of ${shaken} pops.`));
    byId("fairness").replaceChildren(...(plots.length ? plots : [html("p", {}, "Nobody has popped yet.")]));
    if (games.length) await replay(games[0].id);
  });
}

async function replay(id) {
  const game = await call(`history/${id}`);
  for (const button of byId("games").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.dataset.game === String(id));
  }
  const slider = byId("replay-step");
  slider.max = game.steps.length - 1;
  slider.value = slider.max;
  slider.oninput = () => {
    const step = game.steps[slider.value];
    board.show(step.board, step.position);
    slider.setAttribute("aria-valuetext", step.text);
    setText("replay-text", step.text);
  };
  board.setUp(game);
  slider.oninput();
  byId("replay").hidden = false;
}

// A bar for each face, and a line where a fair die would have them all.
function plot(counts) {
  const scale = 56 / Math.max(...counts);
  const fair = 70 - (scale * counts.reduce((a, b) => a + b)) / 6;
  const label = `How often each face came up: ${counts.map((count, n) => `${n + 1}, ${count} times`).join("; ")}`;
  return svg("svg", { class: "plot", viewBox: "0 0 200 84", role: "img", "aria-label": label },
    counts.flatMap((count, n) => [
      svg("rect", { x: 4 + 29 * n, y: 70 - scale * count, width: 22, height: scale * count, rx: 2 }),
      svg("text", { x: 15 + 29 * n, y: 9 }, `${count}×`),
      svg("text", { x: 15 + 29 * n, y: 81, "font-weight": 700 }, n + 1),
    ]),
    svg("line", { x1: 0, x2: 176, y1: fair, y2: fair }),
    svg("text", { x: 188, y: fair + 3 }, "fair"));
}
