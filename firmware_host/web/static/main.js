import { call, listen } from "./api.js";
import { playTune } from "./buzzer.js";
import { byId, setText } from "./dom.js";
import { openHistory } from "./history.js";
import { startPlay } from "./play.js";
import { openSetup } from "./setup.js";
import { openTable, showTable, startTable } from "./table.js";

let about, state;
while (!(about = await call("about").catch(() => null))) await new Promise((later) => setTimeout(later, 1000));

const play = startPlay(about);
startTable();
setText("figure", about.figure);
byId("open-setup").onclick = () => state && openSetup(about, state);
byId("open-history").onclick = () => openHistory(about);
byId("open-table").onclick = openTable;
for (const close of document.querySelectorAll(".close")) close.onclick = () => close.parentElement.close();

listen(
  (news) => {
    if (news.state) {
      state = news.state;
      play.show(state);
      showTable(state);
    }
    if (news.pixels) play.light(news.pixels);
    if (news.sound && state.mock) playTune(news.sound.notes);
  },
  (live) => {
    document.body.classList.toggle("stale", !live);
    if (!live) setText("stale", "The table is out of reach, so this may be out of date. Reconnecting…");
  },
);
