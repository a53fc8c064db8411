// FLEx lists an infix beside its host, and does not say where in the host it goes.
import type { Morph } from '../model.js';
import { infixOffset } from '../shared/infixes.js';

/** Our note of an infix's place, which the word's spelling may not show, as in `infix-at-1`. */
export const INFIX_AT = 'infix-at-';

/** Makes an infix of the morph at `i`, if its place is noted or can be seen. */
export function placeInfix(word: string, morphs: Morph[], i: number, tokens: string[]): void {
  const host = morphs.findLast(({ boundary }, at) => at < i && boundary !== '<>');
  if (!host) return;
  const noted = tokens.find((token) => token.startsWith(INFIX_AT))?.slice(INFIX_AT.length);
  const offset = noted ? Number(noted) : infixOffset(word, host.form, morphs[i].form);
  if (offset === undefined || Number.isNaN(offset)) return;
  morphs[i].boundary = '<>';
  morphs[i].infix = { offset, glossFirst: offset * 2 < host.form.length };
}
