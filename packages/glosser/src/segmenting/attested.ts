// A word's segmentation as a model stores it: a line of text, from which its parts are worked out.
import type { Boundary, Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { STEM_CLASS } from '../corpus/vocabulary.js';
import { surfacePieces } from './allomorphs.js';
import { segmentationIdOf, unitOf, type Parse } from './units.js';

export interface AttestedParse extends Parse {
  isGlossed: boolean;
}

const LONGEST_ALIGNED = 80;
const UNGLOSSED = '?';

/** A tab divides the fields, so one in a form is stored as the space that it looks like. */
const field = (text: string): string => (text.includes('\t') ? text.replaceAll('\t', ' ') : text);

/** For each morph: its key; its affix's class, or nothing for a stem; its boundary; any infix's place. */
export function encodeParse({ tokens }: Passage, { start, end }: PassageWord): string {
  let text = '';
  for (let at = start; at < end; at++) {
    const { form, gloss, morph } = tokens[at];
    const role = !gloss ? UNGLOSSED : gloss.isLexical ? '' : gloss.id;
    const infix = morph?.infix ? ` ${morph.infix.offset} ${Number(morph.infix.glossFirst)}` : '';
    text += `${at > start ? '\t' : ''}${field(form.key)}\t${role} ${morph?.boundary}${infix}`;
  }
  return text;
}

export function decodeParse(word: string, text: string): AttestedParse {
  const fields = text.split('\t');
  const keys = fields.filter((_, i) => i % 2 === 0);
  const details = keys.map((_, i) => fields[2 * i + 1].split(' '));
  const isPlain = word.length <= LONGEST_ALIGNED && details.every(({ length }) => length === 2);
  const pieces = isPlain ? surfacePieces(word, keys) : keys;
  const parts = details.map(([role, boundary, offset, glossFirst], i) => {
    const infix: Morph['infix'] = offset
      ? { offset: Number(offset), glossFirst: glossFirst === '1' }
      : undefined;
    return {
      unit: unitOf(keys[i], role === '' || role === UNGLOSSED ? STEM_CLASS : Number(role)),
      piece: pieces[i].replace(/^[-=]|[-=]$/g, ''),
      boundary: boundary as Boundary,
      infix,
    };
  });
  const isGlossed = details.every(([role]) => role !== UNGLOSSED);
  return { parts, segmentationId: segmentationIdOf(parts), isGlossed };
}
