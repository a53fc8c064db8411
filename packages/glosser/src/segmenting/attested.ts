// A word's segmentation as a model stores it: a line of text, from which its parts are worked out.
import type { Boundary } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { STEM_CLASS } from '../corpus/gloss.js';
import { surfacePieces } from './surface-pieces.js';
import { segmentationIdOf, unitOf, type Parse, type Part } from './units.js';

export interface AttestedParse extends Parse {
  isGlossed: boolean;
  count: number;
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

function withoutBoundaries(piece: string): string {
  return piece.includes('-') || piece.includes('=') ? piece.replace(/^[-=]|[-=]$/g, '') : piece;
}

export function decodeParse(word: string, text: string, count: number): AttestedParse {
  const fields = text.split('\t');
  const keys: string[] = [];
  const parts: Part[] = [];
  let isGlossed = true;
  let isAligned = word.length <= LONGEST_ALIGNED;
  for (let i = 0; i < fields.length; i += 2) {
    const details = fields[i + 1].split(' ');
    const role = details[0];
    const unit = unitOf(fields[i], role === '' || role === UNGLOSSED ? STEM_CLASS : Number(role));
    const infix =
      details.length > 2
        ? { offset: Number(details[2]), glossFirst: details[3] === '1' }
        : undefined;
    keys.push(unit.key);
    parts.push({ unit, piece: '', boundary: details[1] as Boundary, infix });
    isGlossed &&= role !== UNGLOSSED;
    isAligned &&= !infix;
  }
  const pieces = isAligned ? surfacePieces(word, keys) : keys;
  for (let i = 0; i < parts.length; i++) parts[i].piece = withoutBoundaries(pieces[i]);
  return { parts, segmentationId: segmentationIdOf(parts), isGlossed, count };
}
