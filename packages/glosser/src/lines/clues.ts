// What the value on a line may follow from. A line's own counts show which clues it obeys: a
// second gloss follows the first gloss, and a phonetic form follows the morph.

import { formatGloss, formatSegmentation, isGrammatical } from '@glosskit/igt-format';
import { matchKey, parseSegmentation, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Morph, Word } from '@glosskit/igt-format';
import { lowerCase } from '../corpus/spelling.js';
import { hashText, mix, mix3 } from '../engine/hash.js';

export interface Clue {
  kind: string;
  key: number;
}

/** A morph or a word, as its lines see it. Each list of clues runs from vague to precise. */
export interface Subject {
  /** Its form with its gloss. Other clues count each such type once. */
  sense: number;
  /** Clues that it shares with other senses. */
  shared: Clue[];
  /** Clues of this sense alone, which count every occurrence. Empty if its gloss is unknown. */
  own: Clue[];
  /** Texts that a line may simply repeat. */
  copies: string[];
}

const clue = (kind: string, key: number): Clue => ({ kind, key: mix(hashText(kind), key) });
const formId = ({ form }: Morph | Word): number => hashText(lowerCase(matchKey(form)));
const glossId = ({ gloss = '' }: Morph): number => hashText(matchKey(gloss));
export const isKnown = ({ gloss }: Morph): boolean => !!gloss && gloss !== UNKNOWN_GLOSS;
const isStem = (morph: Morph): boolean => !isKnown(morph) || !isGrammatical(morph.gloss ?? '');
const classId = (morph?: Morph): number => (!morph ? 0 : isStem(morph) ? 1 : glossId(morph));

export const senseClue = (form: number, gloss: number): Clue => clue('sense', mix(form, gloss));
export const glossClue = (gloss: number): Clue => clue('gloss', gloss);
export const kindClue = (isLabel: boolean): Clue => clue('kind', isLabel ? 1 : 0);
export const sizeClue = (morphs: number): Clue => clue('size', Math.min(morphs, 2));
export const stemClue = (form: number, gloss: number): Clue => clue('stem', mix(form, gloss));
export const listedClue = (category: string): Clue => clue('listed', hashText(category));

const analysisId = (morphs: readonly Morph[]): number =>
  morphs.reduce((id, morph) => mix3(id, formId(morph), glossId(morph)), 0);

/** Whether the morph comes before the word's first stem or after it, and how it is joined. */
function attachmentOf(morphs: readonly Morph[], index: number): number {
  const side = Math.sign(index - Math.max(0, morphs.findIndex(isStem)));
  return mix(side, side === 0 ? 0 : hashText(morphs[side < 0 ? index + 1 : index].boundary));
}

export function morphSubject(morphs: readonly Morph[], index: number, category?: string): Subject {
  const morph = morphs[index];
  const [form, gloss] = [formId(morph), glossId(morph)];
  const sense = senseClue(form, gloss);
  const copies = [morph.gloss ?? '', morph.form];
  if (!isKnown(morph)) return { sense: sense.key, shared: [clue('form', form)], own: [], copies };
  const attachment = attachmentOf(morphs, index);
  const kind = kindClue(!isStem(morph));
  const around = mix(classId(morphs[index - 1]), classId(morphs.at(index + 1)));
  const labels = hashText((morph.gloss ?? '').replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'a'));
  const shared = [
    kind,
    clue('attachment', mix(kind.key, attachment)),
    clue('labels', mix(labels, attachment)),
    clue('neighbours', mix(kind.key, around)),
    clue('form', form),
    glossClue(gloss),
  ];
  if (category !== undefined) shared.push(listedClue(category));
  const inWord = mix3(sense.key, analysisId(morphs), index);
  const own = [sense, clue('attached', mix(sense.key, attachment)), clue('inWord', inWord)];
  return { sense: sense.key, shared, own, copies };
}

export function wordSubject(word: Word): Subject {
  const { morphs } = word;
  const stem = morphs.find(isStem) ?? morphs[0];
  const sense = clue('analysis', analysisId(morphs));
  const [glosses, category] = [formatGloss(word), stem.partOfSpeech ?? stem.lexeme?.category];
  const copies = [glosses, stem.gloss ?? '', word.form, formatSegmentation(morphs)];
  const spelling = clue('spelling', formId(word));
  if (!morphs.every(isKnown)) return { sense: sense.key, shared: [spelling], own: [], copies };
  const pattern = morphs.map(classId).reduce(mix, 0);
  const shared = [
    sizeClue(morphs.length),
    clue('pattern', pattern),
    stemClue(formId(stem), glossId(stem)),
    ...(category ? [clue('category', hashText(category))] : []),
    ...(category ? [clue('inflected', mix(hashText(category), pattern))] : []),
    spelling,
    clue('glosses', hashText(matchKey(glosses))),
  ];
  return {
    sense: sense.key,
    shared,
    own: [sense, clue('spelt', mix(sense.key, spelling.key))],
    copies,
  };
}

/** A word gloss such as `cat-PL` is a copy of the glosses, perhaps from before they were corrected. */
export function isMorphByMorph(meaning: string, morphs: readonly Morph[]): boolean {
  const parts = parseSegmentation(meaning);
  const isAligned = parts.length > 1 && parts.length === morphs.length;
  return isAligned && parts.some(({ form }) => isGrammatical(form));
}
