// Talking to the table.

const SILENCE_MS = 8000; // the table sends something every 3 s
const RETRY_MS = 1000;

export async function call(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, body && post).catch(() => {
    throw new Error("The table cannot be reached.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.error[0].toUpperCase()}${answer.error.slice(1)}`);
  return answer;
}

// Stays connected for good. `onLink` is told whether what the page shows is current.
export function listen(onMessage, onLink) {
  const socket = new WebSocket(new URL("api/live", location.href).href.replace(/^http/, "ws"));
  let silence = setTimeout(lost, SILENCE_MS);

  function lost() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onLink(false);
    setTimeout(listen, RETRY_MS, onMessage, onLink);
  }

  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    onLink(true);
    onMessage(JSON.parse(data));
  };
}
