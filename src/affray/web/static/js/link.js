// The line to the server: the state it sends, and the requests it answers. Components get it by `inject: ["link"]`.
import { shallowReactive } from "vue";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Keeps the objects that have not changed, so that Vue leaves their components alone. */
function reuse(before, after) {
  const known = new Map(before.map((item) => [JSON.stringify(item), item]));
  return after.map((item) => known.get(JSON.stringify(item)) ?? item);
}

export function connect(first, tools, send) {
  const waiting = new Map();
  let tickets = 0;

  const link = shallowReactive({
    state: first,
    tools,
    busy: false,
    message: null, // {text, bad}
    dialog: null, // {name, ...its props}
    pointAt: null, // set by a prompt that takes a click on a combatant

    person: (id) => link.state.view.rows.find((row) => row.id === id),
    tint: (side) => ({ "--side": `var(--side-${Math.max(0, link.state.sides.indexOf(side)) % 5})` }),

    show(state) {
      if (state.version < link.state.version) return;
      state.view.rows = reuse(link.state.view.rows, state.view.rows);
      state.log = reuse(link.state.log, state.log);
      if (same(state.sides, link.state.sides)) state.sides = link.state.sides;
      link.state = state;
    },

    /** Resolves to {result} or {mistake}. */
    ask(type, body) {
      return new Promise((resolve) => {
        waiting.set(++tickets, resolve);
        send(tickets, { type, ...body });
      });
    },

    reply(ticket, reply) {
      waiting.get(ticket)?.(reply);
      waiting.delete(ticket);
    },

    /** One change at a time. Resolves to whether it was made. */
    async change(type, body) {
      if (link.busy) return false;
      link.busy = true;
      const { result, mistake } = await link.ask(type, body);
      link.busy = false;
      link.message = mistake || result ? { text: mistake ?? result, bad: Boolean(mistake) } : null;
      return !mistake;
    },

    enter: (line) => link.change("enter", { line, version: link.state.version }),
    answer: (answers, label = "") => link.change("answer", { answers, label }),
  });
  return link;
}
