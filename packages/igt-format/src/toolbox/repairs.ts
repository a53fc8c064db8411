// Faults of drifted bundles that can be read past.
import { lettersOf } from '../shared/evidence/index.js';
import { splitMarks } from '../shared/marks.js';

const LONGEST_RUN = 40;

/** The values that are not just two much commoner ones that touch. */
export function wholeValues(counts: ReadonlyMap<string, number>): Set<string> {
  const countOf = (piece: string): number => counts.get(splitMarks(piece).bare) ?? 0;
  const isFused = (value: string, count: number): boolean =>
    value.length <= LONGEST_RUN &&
    Array.from(value, (_, at) => [value.slice(0, at), value.slice(at)]).some((pieces) =>
      pieces.every((piece) => countOf(piece) > 10 * count),
    );
  return new Set([...counts].flatMap(([value, count]) => (isFused(value, count) ? [] : value)));
}

/** The fewest of the line's known values that make up a token, as `-sfx` and `n` make `-sfxn`. */
function split(token: string, known: ReadonlySet<string>): string[] {
  if (token.length > LONGEST_RUN || known.has(splitMarks(token).bare)) return [token];
  const best: (string[] | undefined)[] = [[]];
  for (let end = 1; end <= token.length; end++) {
    for (let start = 0; start < end; start++) {
      const [before, piece] = [best[start], token.slice(start, end)];
      if (
        before &&
        known.has(splitMarks(piece).bare) &&
        before.length + 1 < (best[end]?.length ?? Infinity)
      )
        best[end] = [...before, piece];
    }
  }
  return best[token.length] ?? [token];
}

/** A rare value may be known only from the common one that it touches, the longer the surer. */
function splitOffKnown(token: string, known: ReadonlySet<string>): string[] | undefined {
  const isKnown = (piece: string): boolean => known.has(splitMarks(piece).bare);
  if (token.length > LONGEST_RUN || isKnown(token)) return undefined;
  for (let length = token.length - 1; length > 0; length--) {
    const at = [length, token.length - length].find((cut, i) =>
      isKnown(i === 0 ? token.slice(0, cut) : token.slice(cut)),
    );
    if (at !== undefined) return [token.slice(0, at), token.slice(at)];
  }
  return undefined;
}

/** Joins the words of a gloss such as `do, make`, if that gives the line one for each morph. */
export function withListsJoined(tokens: readonly string[], count: number): string[] | undefined {
  const cells: string[] = [];
  for (const token of tokens) {
    if (/\p{L}[,;]$/u.test(cells.at(-1) ?? '')) cells[cells.length - 1] += ` ${token}`;
    else cells.push(token);
  }
  return cells.length === count ? cells : undefined;
}

/** Parts cells that touch, if that gives the line one for each morph, with its marks in place. */
export function unfused(
  tokens: readonly string[],
  morphs: readonly string[],
  known: ReadonlySet<string>,
): string[] | undefined {
  const parts = tokens.flatMap((token) => split(token, known));
  if (parts.length >= morphs.length) return parts.length === morphs.length ? parts : undefined;
  const halves = parts.map((part) => splitOffKnown(part, known));
  const likeliest = [...parts.keys()]
    .filter((i) => halves[i])
    .sort((a, b) => parts[b].length - parts[a].length)
    .slice(0, morphs.length - parts.length);
  const cells = parts.flatMap((part, i) => (likeliest.includes(i) && halves[i]) || part);
  const isSound = (cell: string, i: number): boolean =>
    !splitMarks(cell).left || /^[-=~]/.test(morphs[i]);
  return cells.length === morphs.length && cells.every(isSound) ? cells : undefined;
}

/**
 * In `ke festafir` over `ke=festafir`, a word has been analysed with its neighbour. This gives it
 * its part of that cell, on the morph line (`lines[0]`) and each line under it.
 */
export function shareOutClitics(forms: readonly string[], lines: readonly string[][][]): void {
  const [morphs] = lines;
  forms.forEach((form, w) => {
    if (morphs[w].length > 0) return;
    const letters = lettersOf(form);
    for (const [host, at, pattern] of [
      [w + 1, 0, /^([^-=~]+[-=~])(.+)$/],
      [w - 1, -1, /^(.+)([-=~][^-=~]+)$/],
    ] as const) {
      const partsOf = (cell = ''): string[] => {
        const parts = pattern.exec(cell)?.slice(1) ?? [];
        return at === 0 ? parts : parts.reverse();
      };
      const own = partsOf(morphs[host]?.at(at)).at(0);
      if (
        !own ||
        !letters ||
        lettersOf(own) !== letters ||
        lettersOf(forms[host]).includes(letters)
      )
        continue;
      for (const cells of lines) {
        const [moved = '', kept = cells[host].at(at) ?? ''] = partsOf(cells[host].at(at));
        cells[w] = [moved];
        cells[host] = cells[host].toSpliced(at, 1, kept);
      }
      return;
    }
  });
}
