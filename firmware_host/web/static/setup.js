// The new-game dialog.

import { call } from "./api.js";
import { token } from "./art.js";
import { byId, capital, html, reporting } from "./dom.js";

const option = (value, label) => html("option", { value }, label);
const title = (rule) => capital(rule.replaceAll("-", " "));

export function openSetup(about, state) {
  const form = byId("setup-form");
  const field = (name) => form.elements.namedItem(name);
  const edition = () => about.editions.find(({ name }) => name === field("edition").value);
  const seated = () => state.seats.filter(({ colour }) => field(`who-${colour}`).value !== "nobody");

  byId("editions").replaceChildren(...about.editions.map(({ name, title: label }) =>
    html("label", {}, html("input", { type: "radio", name: "edition", value: name, checked: name === state.edition }), label)));
  byId("seats").replaceChildren(...state.seats.map(({ colour, hue, playing, level, name }) => {
    const who = html("select", { name: `who-${colour}`, "aria-label": `Who sits at ${hue}` },
      option("", "a person"), about.levels.map((each) => option(each, `${each} computer`)), option("nobody", "nobody"));
    who.value = playing ? (level ?? "") : "nobody";
    return html("div", { class: "seat" }, token(hue), who,
      html("input", { type: "text", name: `name-${colour}`, value: name, placeholder: capital(hue), "aria-label": `Name at ${hue}`, autocomplete: "off" }));
  }));
  byId("house-rules").replaceChildren(...Object.entries(about.house_rules).map(([rule, meaning]) =>
    html("label", { class: "tick" }, html("input", { type: "checkbox", name: rule, checked: state.rules.includes(rule) }),
      html("span", {}, `${title(rule)} `, html("small", {}, meaning)))));
  byId("paired").checked = state.paired;

  form.onchange = ({ target }) => {
    byId("paired-row").hidden = !edition().paired;
    byId("youngest-row").hidden = !edition().youngest;
    for (const rule of Object.keys(about.house_rules)) field(rule).parentElement.hidden = edition().built_in.includes(rule);
    if (target === byId("youngest")) return;
    const youngest = byId("youngest").value;
    byId("youngest").replaceChildren(...seated().map(({ colour, hue }) => option(colour, field(`name-${colour}`).value || capital(hue))));
    if (seated().some(({ colour }) => colour === youngest)) byId("youngest").value = youngest;
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const seats = seated().map(({ colour }) => ({ colour, level: field(`who-${colour}`).value, name: field(`name-${colour}`).value }));
    const isYoungest = (seat) => edition().youngest && seat.colour === byId("youngest").value;
    reporting("setup-error", async () => {
      await call("game", {
        edition: edition().name,
        seats: seats.sort((a, b) => isYoungest(b) - isYoungest(a)),
        paired: edition().paired && byId("paired").checked,
        rules: Object.keys(about.house_rules).filter((rule) => field(rule).checked && !edition().built_in.includes(rule)),
      });
      byId("setup").close();
    });
  };
  form.onchange({});
  byId("setup-error").textContent = "";
  byId("setup").showModal();
}
