// The game in hand: the sentence, the players, and popping, choosing and undoing.

import { call } from "./api.js";
import { SHAPE_NAMES, token } from "./art.js";
import { Board } from "./board.js";
import { byId, html, reporting, setText, whenChanged } from "./dom.js";

const PLACES = ["1st", "2nd", "3rd", "4th"];
const POP_LABELS = { choose: "Take the lit one", tell: "Take the lit one", menu: "Take the lit one", over: "Play again", rest: "Wake up" };

export function startPlay(about) {
  const board = new Board(byId("board"), about);
  let state, picked, hint, number;

  const send = (route, body) => reporting("error", () => call(route, body));
  const answer = (route, body) => send(route, { turn: state.turn, ...body });
  const makeMove = ({ move }) => answer("move", { move });
  const canPress = () => !["computer", "settling"].includes(state.phase);
  const press = () => state && canPress() && send("press", {});
  const button = (label, onclick, more = {}) => html("button", { onclick, ...more }, label);

  function pick(place) {
    const open = state.moves.filter((move) => move.path[0] === place);
    if (picked === place && open.length === 1) return makeMove(open[0]);
    picked = open.length ? place : undefined;
    draw();
  }

  function moveButtons() {
    const offer = (move) => button(move.label, () => makeMove(move), { class: move.move === (hint ?? state.hint) && "hinted" });
    if (!state.moves.some((move) => move.swap)) return state.moves.map(offer);
    const origins = [...new Set(state.moves.flatMap((move) => move.path.slice(0, 1)))];
    return [
      ...origins.map((place) => button(`peg on ${place}`, () => pick(place), { class: "short", "aria-pressed": String(place === picked) })),
      ...state.moves.filter((move) => !move.path.length || move.path[0] === picked).map(offer),
    ];
  }

  function dieButtons() {
    const { symbols } = about.editions.find((edition) => edition.name === state.edition);
    function tell(face) {
      if (!symbols.length) return answer("die", { pop: String(face) });
      number = face;
      draw();
    }
    const faces = [1, 2, 3, 4, 5, 6].map((face) =>
      button(face, () => tell(face), { class: "short", "aria-pressed": symbols.length > 0 && String(face === number) }));
    const withSymbol = (symbol) =>
      button(`${number} with ${about.symbols[symbol]}`, () => answer("die", { pop: symbol ? `${number}+${symbol}` : String(number) }));
    return [...faces, ...(number ? symbols.map(withSymbol) : [])];
  }

  const drawChoices = whenChanged(() => {
    const choices = byId("choices");
    const focused = [...choices.children].indexOf(document.activeElement);
    choices.replaceChildren(...(state.phase === "tell" ? dieButtons() : moveButtons()));
    if (focused >= 0) (choices.children[focused] ?? byId("pop")).focus();
  });
  const drawOffer = whenChanged(() => board.offer(state.colour, state.moves, picked, makeMove));
  const drawPlayers = whenChanged(() => byId("players").replaceChildren(...state.seats.filter((seat) => seat.playing).map(player)));
  const drawFaults = whenChanged((faults) => byId("faults").replaceChildren(...faults.map((fault) => html("li", {}, fault))));

  function player({ colour, hue, called, level }) {
    const pegs = state.board.pegs[colour];
    const facts = [PLACES[state.ranking.indexOf(colour)] ?? `${pegs.filter((place) => place[0] === "F").length} of 4 in`];
    if (level) facts.push(level);
    if (state.board.holder === colour) facts.push(about.symbols[state.look.charm]);
    return html("li", { class: hue, "aria-current": colour === state.colour && "true" }, token(hue),
      html("span", {}, html("b", {}, called), html("small", {}, facts.join(" · ")),
        html("span", { class: "unseen" }, `${hue} ${SHAPE_NAMES[hue]} pegs on ${pegs.join(", ")}`)));
  }

  function draw() {
    const seat = state.seats.find(({ colour }) => colour === (state.colour ?? state.ranking[0]));
    setText("edition", `${state.title} Trouble`);
    setText("happened", state.happened);
    setText("todo", state.todo);
    setText("option", state.option ? `Lit now: ${state.option}` : "");
    setText("pop", POP_LABELS[state.phase] ?? "Pop!");
    byId("news").className = `card news ${seat.hue}`;
    byId("pop").classList.toggle("big", !["choose", "tell"].includes(state.phase));
    byId("pop").setAttribute("aria-disabled", !canPress());
    byId("undo").setAttribute("aria-disabled", !state.can_undo);
    byId("hint").hidden = state.phase !== "choose";
    board.setUp(state);
    board.show(state.board, state.position);
    board.dome(canPress(), state.touched);
    drawChoices(state.turn, state.phase, state.hint, picked, hint, number);
    drawOffer(state.turn, state.phase, state.board.pegs, picked);
    drawPlayers(state.seats, state.board, state.colour, state.ranking);
    drawFaults(state.faults);
  }

  board.onDome = () => !["choose", "tell"].includes(state.phase) && press();
  board.onPeg = (colour, place) => colour === state.colour && pick(place);
  byId("pop").onclick = press;
  byId("undo").onclick = () => state.can_undo && answer("undo", {});
  byId("hint").onclick = async () => {
    const advice = await send("hint");
    if (advice?.turn !== state.turn) return;
    hint = advice.move;
    picked = state.moves.find((move) => move.move === hint).path[0];
    draw();
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== " " || event.target !== document.body || event.repeat) return;
    event.preventDefault();
    press();
  });

  return {
    light: (pixels) => board.light(pixels),
    show(next) {
      if (next.turn !== state?.turn) picked = hint = number = undefined;
      state = next;
      draw();
    },
  };
}
