// FLEx lists an infix beside its host, and does not say where in the host it goes.
import { matchKey } from '../labels.js';
import type { Morph } from '../model.js';

/** Our note on an infix whose place the word's spelling does not show, as in `infix-at-1`. */
export const INFIX_AT = 'infix-at-';

/** Where the word's spelling has the infix inside its host. */
export function offsetIn(word: string, host: string, infix: string): number | undefined {
  const key = (text: string): string => matchKey(text).toLowerCase();
  const spelling = key(word);
  for (let offset = 1; offset < host.length; offset++) {
    if (spelling.includes(key(host.slice(0, offset) + infix + host.slice(offset)))) return offset;
  }
  return undefined;
}

/** Makes an infix of the morph at `i`, if its place is noted or can be seen. */
export function placeInfix(word: string, morphs: Morph[], i: number, tokens: string[]): void {
  const host = morphs.findLast(({ boundary }, at) => at < i && boundary !== '<>');
  if (!host) return;
  const noted = tokens.find((token) => token.startsWith(INFIX_AT))?.slice(INFIX_AT.length);
  const offset = noted ? Number(noted) : offsetIn(word, host.form, morphs[i].form);
  if (offset === undefined || Number.isNaN(offset)) return;
  morphs[i].boundary = '<>';
  morphs[i].infix = { offset, glossFirst: offset * 2 < host.form.length };
}
