// The table itself: its settings, battery and health, and on mock pins the test controls.

import { call } from "./api.js";
import { byId, capital, html, reporting, setText } from "./dom.js";

const SETTINGS = ["brightness", "palette", "sound", "hints"];
const MOCK = ["tilt", "switch", "battery"];

const valueOf = (input) => ({ checkbox: input.checked, range: Number(input.value) })[input.type] ?? input.value;

function put(input, value) {
  if (input.type === "checkbox") input.checked = value;
  else if (document.activeElement !== input) input.value = value;
}

export function startTable() {
  for (const name of SETTINGS) {
    byId(name).onchange = ({ target }) => reporting("table-error", () => call("settings", { [name]: valueOf(target) }));
  }
  for (const name of MOCK) {
    byId(`mock-${name}`).onchange = ({ target }) => reporting("error", () => call("mock", { [name]: valueOf(target) }));
  }
  byId("mock-next").onclick = () => reporting("error", () => call("mock", { next: true }));
}

export function showTable({ settings, battery, mock, switch: position }) {
  for (const name of SETTINGS) put(byId(name), settings[name]);
  document.body.classList.toggle("colour-blind", settings.palette === "colour-blind");
  const present = battery && battery.level !== "absent";
  byId("charge").value = present ? battery.percent : 0;
  setText("battery", present ? `${battery.percent}%, ${battery.volts.toFixed(2)} V, ${battery.level}` : "No pack is connected.");
  byId("drawer").hidden = !mock;
  if (!mock) return;
  for (const name of MOCK) put(byId(`mock-${name}`), { ...mock, switch: position }[name]);
  setText("mock-volts", mock.battery.toFixed(2));
}

export function openTable() {
  byId("table").showModal();
  reporting("table-error", async () => {
    const { findings } = await call("doctor");
    byId("findings").replaceChildren(...findings.map(({ check, status, message, fix }) =>
      html("li", { class: status }, html("b", {}, status), ` ${capital(check)}: ${message}`, fix && html("small", {}, fix))));
  });
}
