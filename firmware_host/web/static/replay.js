// One past game, step by step.

import { token } from "./art.js";
import { Board } from "./board.js";
import { byId, html, setText } from "./dom.js";
import { t } from "./words.js";

const STEP_MS = 900;
let board, playing;

export function pause() {
  playing = clearInterval(playing);
  setText("replay-play", t("Play"));
}

export function showReplay(about, id, game) {
  const slider = byId("replay-step"), last = game.steps.length - 1;
  board ??= new Board(byId("replay-board"), about);

  function go(index) {
    slider.value = index;
    const step = game.steps[slider.value];
    board.show(step.board, step.position);
    slider.setAttribute("aria-valuetext", step.text);
    setText("replay-text", step.text);
    setText("replay-count", t("Step {step} of {steps}", { step: slider.value, steps: last }));
    if (Number(slider.value) === last) pause();
  }
  const stepBy = (steps) => go(Number(slider.value) + steps);

  slider.max = last;
  slider.oninput = () => (pause(), stepBy(0));
  byId("replay-previous").onclick = () => (pause(), stepBy(-1));
  byId("replay-next").onclick = () => (pause(), stepBy(1));
  byId("replay-play").onclick = () => {
    if (playing) return pause();
    playing = setInterval(stepBy, STEP_MS, 1);
    setText("replay-play", t("Pause"));
    if (Number(slider.value) === last) go(0);
  };
  setText("replay-title", t("Game {id}, {edition}", { id, edition: game.title }));
  byId("replay-key").replaceChildren(...game.seats.filter((seat) => seat.playing).map(({ hue, called }) => html("li", {}, token(hue), html("span", {}, called))));
  board.setUp(game);
  go(last);
  byId("replay").hidden = false;
}
