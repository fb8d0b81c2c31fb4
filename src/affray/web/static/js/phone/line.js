// A phone's line to the server. One request is always waiting, and is answered when there is something new to see.
import { shallowReactive } from "vue";
import { connect } from "../link.js";
import { pause } from "../parts.js";

const PATIENCE = 35_000; // ms; the server answers sooner even with no news
const RETRY = 1000;
const CHANGES = ["answer", "throw"];
const REFEREES = ["odds", "ahead"]; // they would tell of the NPCs' stats
const LOST = "The table cannot be reached. Trying again…";

export function join(address) {
  const line = shallowReactive({ link: null, trouble: "", shut: "" });
  let tag = "", version = 0, heard = 0, fight, waiting, onNews;

  /** The server may hold an answer for as long as the referee takes, so it is sent again while the line is alive. */
  async function post(body) {
    const before = heard;
    try {
      return await (await fetch(`${address}/ask?fight=${fight}`, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE) })).json();
    } catch (error) {
      return error.name === "TimeoutError" && heard > before ? post(body) : { mistake: "The table did not reply. Look again when it is back." };
    }
  }

  async function send(ticket, body) {
    const news = CHANGES.includes(body.type) && new Promise((resolve) => (onNews = resolve));
    const reply = REFEREES.includes(body.type) ? { mistake: "That is for the referee." } : await post(body);
    // The answered question must be gone before another tap is taken.
    if (news && !reply.mistake) await Promise.race([news, pause(RETRY)]);
    line.link.reply(ticket, reply);
  }

  function show(state) {
    state.version = ++version;
    if (line.link) line.link.show(state);
    else line.link = Object.assign(connect(state, null, send), { player: true });
    onNews?.();
  }

  async function follow() {
    while (!line.shut) {
      const asking = (waiting = new AbortController());
      const timer = setTimeout(() => asking.abort(), PATIENCE);
      try {
        const response = await fetch(`${address}/state?after=${line.trouble ? "" : tag}`, { signal: asking.signal });
        const reply = await response.json();
        heard++;
        if (response.status === 403) line.shut = reply.mistake;
        line.trouble = reply.mistake ?? "";
        if (fight && reply.fight && reply.fight !== fight) return location.reload(); // so nothing of the last fight stays
        fight ??= reply.fight;
        if (reply.state && reply.tag !== tag) show(reply.state);
        tag = reply.tag ?? tag;
      } catch {
        if (!asking.signal.aborted) line.trouble = LOST;
      }
      clearTimeout(timer);
      if (line.trouble) await pause(RETRY);
    }
  }

  // A request made before the phone slept may never be answered.
  const wake = () => document.hidden || waiting.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  follow();
  return line;
}
