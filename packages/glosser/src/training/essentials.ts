// What a model takes from a sentence. Every field is checked here, before anything is counted, so
// that a bad one cannot leave a model half taught.
import { GlosskitError } from '@glosskit/core';
import { assertWithinLimits, formatGloss, withoutGuesses } from '@glosskit/igt-format';
import type { Lines, Morph, Sentence, Word } from '@glosskit/igt-format';

const BOUNDARIES: readonly unknown[] = ['', '-', '=', '~', '<>'];

function refuse(field: string, expected: string): never {
  throw new GlosskitError({
    code: 'invalid-sentence',
    message: `A sentence's "${field}" is not ${expected}.`,
    remedy: 'Correct that field, or leave it out if it is optional.',
  });
}

const text = (value: unknown, field: string): string =>
  typeof value === 'string' ? value : refuse(field, 'text');

const optionalText = (value: unknown, field: string): string | undefined =>
  value === undefined ? undefined : text(value, field);

function assertObjects(list: unknown, field: string): void {
  if (!Array.isArray(list) || list.findIndex((item) => typeof item !== 'object' || !item) >= 0)
    refuse(field, 'a list of objects');
}

function mapFields<T extends object>(
  record: T | undefined,
  field: string,
  check: (value: unknown, field: string) => unknown,
): T | undefined {
  if (record === undefined) return undefined;
  assertObjects([record], field);
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  return Object.fromEntries(fields.map(([name, value]) => [name, check(value, field)])) as T;
}

const essentialLines = (lines?: Lines): Lines | undefined =>
  mapFields(lines, 'lines', (cell) => ({
    value: text((cell as Lines[string] | null)?.value, 'lines'),
  }));

function essentialInfix({ offset, glossFirst }: NonNullable<Morph['infix']>): Morph['infix'] {
  if (!Number.isSafeInteger(offset) || offset < 0) refuse('infix.offset', 'a whole number');
  return { offset, glossFirst: Boolean(glossFirst) };
}

function essentialMorph(morph: Morph): Morph {
  return {
    form: text(morph.form, 'form'),
    boundary: BOUNDARIES.includes(morph.boundary)
      ? morph.boundary
      : refuse('boundary', 'a boundary'),
    gloss: optionalText(morph.gloss, 'gloss'),
    infix: morph.infix === undefined ? undefined : essentialInfix(morph.infix),
    partOfSpeech: optionalText(morph.partOfSpeech, 'partOfSpeech'),
    lexeme: mapFields(morph.lexeme, 'lexeme', text),
    lines: essentialLines(morph.lines),
  };
}

function essentialWord(word: Word): Word {
  // A person's glosses on a model's segmentation: only the glosses can be trusted.
  const isDoubtful = word.origin === 'model' && word.morphs.length > 0;
  return {
    form: text(word.form, 'form'),
    morphs: isDoubtful ? [] : word.morphs.map(essentialMorph),
    gloss: isDoubtful ? formatGloss(word) : optionalText(word.gloss, 'gloss'),
    meaning: optionalText(word.meaning, 'meaning'),
    partOfSpeech: optionalText(word.partOfSpeech, 'partOfSpeech'),
    lines: essentialLines(word.lines),
  };
}

/** A copy of what people supplied, with only the fields that a model learns from. */
export function essentials(sentence: Sentence): Sentence {
  assertObjects(sentence.words, 'words');
  for (const word of sentence.words) {
    assertObjects(word.morphs, 'morphs');
    // Looking for guesses reads these before they are copied.
    for (const { lines } of [word, ...word.morphs]) essentialLines(lines);
  }
  const copy = {
    text: text(sentence.text, 'text'),
    translation: optionalText(sentence.translation, 'translation'),
    languages: mapFields(sentence.languages, 'languages', text),
    synthetic: sentence.synthetic ? true : undefined,
    words: withoutGuesses(sentence).words.map(essentialWord),
  };
  assertWithinLimits(sentence);
  return copy;
}
