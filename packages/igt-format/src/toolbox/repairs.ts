// Two faults of drifted bundles that can be read past.
import { lettersOf } from '../shared/evidence/index.js';
import { splitMarks } from '../shared/marks.js';

const LONGEST_RUN = 40;

/** The fewest of the line's known values that make up a token, as `-sfx` and `n` make `-sfxn`. */
function split(token: string, known: ReadonlySet<string>): string[] {
  if (token.length > LONGEST_RUN || known.has(splitMarks(token).bare)) return [token];
  const best: (string[] | undefined)[] = [[]];
  for (let end = 1; end <= token.length; end++) {
    for (let start = 0; start < end; start++) {
      const [before, piece] = [best[start], token.slice(start, end)];
      if (before && known.has(splitMarks(piece).bare) && before.length + 1 < (best[end]?.length ?? Infinity))
        best[end] = [...before, piece];
    }
  }
  return best[token.length] ?? [token];
}

/** Parts cells that touch, if that gives the line `count` of them. */
export function unfused(
  tokens: readonly string[],
  count: number,
  known: ReadonlySet<string>,
): string[] | undefined {
  const cells = tokens.flatMap((token) => split(token, known));
  return cells.length === count ? cells : undefined;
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
      if (!own || !letters || lettersOf(own) !== letters || lettersOf(forms[host]).includes(letters))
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
