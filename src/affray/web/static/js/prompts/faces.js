// A line of dice, shared among throws as the server will share it, so that the sheet shows what is about to go in.

const FACES = /=\s*\d+|\d+\s+hits?|\d+[a-z]\w*|[^\s,/]/gi;
const NUMBERS = /=\s*\d+|\d+\s+hits?|[^\s,/]+/gi;
const isDigit = (text) => /^\d$/.test(text);

/** Those of the prompts that a `Name:` in front picks, or all of them. */
function takersOf(name, prompts) {
  const named = (test) => prompts.filter((prompt) => test(prompt.name.toLowerCase()));
  const exactly = named((whole) => whole === name);
  return exactly.length ? exactly : named((whole) => ` ${whole}`.includes(` ${name}`));
}

function share(line, prompts, pattern) {
  const start = line.indexOf(":") + 1;
  const takers = takersOf(line.slice(0, Math.max(0, start - 1)).trim().toLowerCase(), prompts);
  const pieces = [...line.matchAll(pattern)].filter((piece) => piece.index >= start);
  let from = 0;
  return prompts.map((prompt) => {
    const taking = takers.includes(prompt), left = taking ? pieces : [];
    const isWhole = left.length && (pattern === NUMBERS || !isDigit(left[0][0]));
    const mine = left.splice(0, isWhole ? 1 : prompt.dice);
    const whole = isWhole ? mine[0][0] : "", complete = Boolean(whole) || mine.length === prompt.dice;
    const dice = whole ? [] : Array.from({ length: prompt.dice }, (_, i) => ({ face: mine[i]?.[0], index: mine[i]?.index, color: prompt.colors[i] }));
    const to = !mine.length ? from : prompt === takers[takers.length - 1] || !left.length ? line.length : left[0].index;
    const entry = to > from ? { faces: line.slice(from, to), complete, named: Boolean(start) } : null;
    const last = mine[mine.length - 1], span = last ? [mine[0].index, last.index + last[0].length] : [line.length, line.length];
    from = to;
    return { prompt, whole, dice, entry, taking, complete, span };
  });
}

/**
 * Each throw's dice, with the faces that the line gives it, and the part of the line that is its own. Anything but a face
 * stands for a whole throw. So does a bare number, such as of hits, where the line is not whole throws and has no last comma.
 */
export function deal(line, prompts) {
  const hands = share(line, prompts, FACES);
  const asFaces = hands.every((hand) => !hand.entry || (hand.complete && hand.dice.every((die) => /[1-6]/.test(die.face))));
  if (asFaces || /,\s*$/.test(line)) return hands;
  const counted = share(line, prompts, NUMBERS), given = counted.filter((hand) => hand.whole);
  const fits = ({ whole, prompt: { counts } }) => /\D/.test(whole) || (counts?.bare && whole.length <= 2 && Number(whole) <= counts.most);
  return given.every(fits) && !/[^\s,/]/.test(line.slice(given[given.length - 1].span[1])) ? counted : hands;
}

/** The line with other text in place of a span of it. */
export function spliced(line, [from, to], text) {
  return `${line.slice(0, from)}${from === line.length && /\S$/.test(line) ? " " : ""}${text}${line.slice(to)}`;
}

/** Without its last face or shorthand. */
export function shortened(line) {
  const last = [...line.matchAll(FACES)].pop();
  return last && last[0] !== ":" ? line.slice(0, last.index).trimEnd() : "";
}

/** A shorthand in words: "Total 7" for =7. */
export function inWords(text, counts) {
  const [number, second] = text.match(/\d+/g) ?? [];
  if (!counts || !number) return text;
  return `${counts.name} ${number}${second && counts.rarely ? `, ${counts.rarely[1].name} ${second}` : ""}`;
}
