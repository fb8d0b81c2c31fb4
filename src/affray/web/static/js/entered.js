// What has been entered in this window and not yet sent. It is kept by question, so it outlives any component or update.

const STARTLED = 1000; // ms in which Enter was meant for a question that has just gone

/** Where the pick from the offer beside a throw is kept. */
export const pickKey = (prompt) => `${prompt.id} pick`;

const openIn = (state) => state.view.prompts.map((prompt) => prompt.id);

/**
 * An entry holds whatever its component needs to draw it again. A throw's has its `faces`.
 * A choice's may have an `answer`, which is, or resolves to, {text} or {mistake}.
 */
export class Entered extends Map {
  startledUntil = 0;

  /** An entry of null is none. */
  keep(id, entry) {
    if (entry) this.set(id, entry);
    else this.delete(id);
  }

  /** The faces entered for these throws, as one line. Unless it names whose they are, it ends at the first throw that has too few. */
  line(prompts) {
    const entries = prompts.map((prompt) => this.get(prompt.id)), named = entries.some((entry) => entry?.named);
    let line = "";
    for (const entry of entries) {
      if (entry?.faces) line += (/\S$/.test(line) ? " " : "") + entry.faces;
      if (!entry?.complete && !named) break;
    }
    return line;
  }

  /** What the program must use first when it is handed the open questions: {entered} or {mistake}. */
  async gather(prompts) {
    if (prompts.some((prompt) => this.has(pickKey(prompt)))) return { mistake: "A spend is picked. Enter its dice first, or unpick it." };
    const answers = {};
    for (const { id } of prompts) {
      const { text, mistake } = (await this.get(id)?.answer) ?? {};
      if (mistake) return { mistake };
      if (text) answers[id] = text;
    }
    return { entered: { faces: this.line(prompts), answers } };
  }

  /** Takes note of a change made elsewhere. True if it closed a question that had an entry. */
  overtaken(before, after) {
    const begun = (state) => openIn(state).filter((id) => this.has(id));
    const left = begun(after), closed = begun(before).some((id) => !left.includes(id));
    if (closed && !left.length) this.startledUntil = performance.now() + STARTLED;
    return closed;
  }

  get startled() { return performance.now() < this.startledUntil; }
}
