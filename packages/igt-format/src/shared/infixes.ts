// Toolbox puts an infix in a cell of its own, as `-um-`, beside its host. Some linguists mark every
// affix in the middle of a word that way, so the word's spelling decides.
import type { Morph } from '../model.js';
import type { Slot } from './cells.js';

/** Where in `host` the word has `infix`, if it has. */
export function infixOffset(word: string, host: string, infix: string): number | undefined {
  const plain = (text: string): string => text.normalize('NFC').toLowerCase();
  const spelt = plain(word);
  if (spelt.includes(plain(host + infix)) || spelt.includes(plain(infix + host))) return undefined;
  for (let offset = 1; offset < host.length; offset++)
    if (spelt.includes(plain(host.slice(0, offset) + infix + host.slice(offset)))) return offset;
  return undefined;
}

/** Moves each infix to after its host, as the data model has it. */
export function withInfixesPlaced(
  morphs: Morph[],
  slots: Slot[],
  spelling: string,
): { morphs: Morph[]; slots: Slot[] } {
  for (let i = 0; i < morphs.length; i++) {
    const morph = morphs[i];
    if (morph.lexeme?.morphType !== 'infix') continue;
    for (const at of [i + 1, i - 1]) {
      const host = at < 0 ? undefined : morphs.at(at);
      const offset = host && infixOffset(spelling, host.form, morph.form);
      if (!host || host.boundary === '<>' || offset === undefined) continue;
      if (at > i) {
        [morphs[i], morphs[at], host.boundary] = [host, morph, morph.boundary];
        for (const slot of slots)
          slot.places = slot.places.map((place) => (place === i ? at : place === at ? i : place));
      }
      Object.assign(morph, { boundary: '<>', infix: { offset, glossFirst: at > i } });
      i = Math.max(i, at);
      break;
    }
  }
  return { morphs, slots };
}
