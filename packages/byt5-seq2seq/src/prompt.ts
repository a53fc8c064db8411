import { matchKey, splitAtSpaces, type Morph, type Word } from '@glosskit/igt-format';
import { romanize } from '@glosskit/romanize-lezgi';
import * as v from 'valibot';
import type { Codec } from './codec.js';

/** He et al.'s prompt. The part in brackets is left out of a sentence with no translation. */
export const PAPER_PROMPT =
  'Generate interlinear gloss from {language}: {source}[ with its {translationLanguage} translation: {translation}] Answer: ';

export const TRANSLITERATIONS = ['lezgi-ipa', 'lezgi-latin'] as const;
export type Transliteration = (typeof TRANSLITERATIONS)[number];

const CONVERTERS: Record<Transliteration, (text: string) => string> = {
  'lezgi-ipa': (text) => romanize(text, { scheme: 'ipa', labialisation: false }),
  'lezgi-latin': (text) => romanize(text, { scheme: 'latin' }),
};

export const LanguageSchema = v.object({
  name: v.string(),
  translationLanguage: v.string(),
  transliteration: v.optional(v.picklist(TRANSLITERATIONS)),
});
export type Language = v.InferOutput<typeof LanguageSchema>;

/** Spaces and hyphens separate glosses in the model's text, so none may be inside one. */
export function flatten(text: string): string {
  return /^[\s-]+$/.test(text) ? '_' : matchKey(text).replace(/[\s-]+/g, '.');
}

function sourceOf({ form, morphs }: Word): string {
  const joint = ({ boundary }: Morph): string => (/^[=~]$/.test(boundary) ? boundary : '-');
  if (morphs.length === 0) return matchKey(form);
  return morphs.map((morph, i) => (i > 0 ? joint(morph) : '') + flatten(morph.form)).join('');
}

/** A run of a sentence's words, and the prompt that asks for their glosses. */
export interface Piece {
  words: Word[];
  ids: number[];
}

export interface PromptLayout {
  prompt: string;
  maxTokens: number;
  /** A limit on the source alone, which keeps the output short. */
  sourceTokens?: number;
  /** Gives the words as they are written, even if they are segmented. */
  asWritten?: boolean;
}

function fill(prompt: string, values: Record<string, string>): string {
  return prompt
    .replace(/\[([^[\]]*\{translation\}[^[\]]*)\]/g, values.translation ? '$1' : '')
    .replace(
      /\{(language|source|translationLanguage|translation)\}/g,
      (_, name: string) => values[name],
    );
}

/** Cuts items into consecutive runs of about equal size, none over `room` unless it is one item. */
function runsOf(sizes: readonly number[], room: number): [number, number][] {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const aim = total / Math.ceil(total / room);
  const runs: [number, number][] = [];
  let used = Infinity;
  sizes.forEach((size, i) => {
    if (used + size > room || used >= aim) {
      runs.push([i, i]);
      used = 0;
    }
    used += size;
    runs[runs.length - 1][1]++;
  });
  return runs;
}

/** The items around the one at `centre` that fit in `room`. */
function around(sizes: readonly number[], centre: number, room: number): [number, number] {
  let [from, to] = [centre, centre];
  for (let grew = true; grew;) {
    const before = to - from;
    if (sizes[to] <= room) room -= sizes[to++];
    if (sizes[from - 1] <= room) room -= sizes[--from];
    grew = to - from > before;
  }
  return [from, to];
}

/**
 * Builds the prompts for a sentence, for training and inference alike. A sentence that is too long
 * is split between words, and each piece gets the matching stretch of the translation.
 */
export function toPieces(
  { words, translation = '' }: { words: readonly Word[]; translation?: string },
  language: Language,
  { prompt, maxTokens, sourceTokens = Infinity, asWritten }: PromptLayout,
  codec: Codec,
): Piece[] {
  if (words.length === 0) return [];
  const convert = language.transliteration && CONVERTERS[language.transliteration];
  const sources = words
    .map((word) => (asWritten ? matchKey(word.form) : sourceOf(word)))
    .map((source) => convert?.(source) ?? source);
  const meaning = prompt.includes('{translation}') ? splitAtSpaces(matchKey(translation)) : [];
  const encode = (source: readonly string[], translated: readonly string[]): number[] =>
    codec.encode(
      fill(prompt, {
        language: language.name,
        translationLanguage: language.translationLanguage,
        source: source.join(' '),
        translation: translated.join(' '),
      }),
    );
  const whole = encode(sources, meaning);
  const isShort =
    whole.length <= sourceTokens || codec.encode(sources.join(' ')).length <= sourceTokens;
  if (whole.length <= maxTokens && isShort) return [{ words: [...words], ids: whole }];

  // The end token that `encode` adds stands in for the space after each word.
  const sizeOf = (text: string): number => codec.encode(text).length;
  const meaningSizes = meaning.map(sizeOf);
  const space = Math.max(1, maxTokens - encode([], meaning.length > 0 ? ['.'] : []).length);
  const meaningRoom = Math.min(
    space >> 1,
    meaningSizes.reduce((sum, size) => sum + size, 0),
  );
  return runsOf(sources.map(sizeOf), Math.min(sourceTokens, space - meaningRoom)).map(
    ([from, to]) => {
      const centre = Math.floor(((from + to) / 2 / words.length) * meaning.length);
      const translated = meaning.slice(...around(meaningSizes, centre, meaningRoom));
      return { words: words.slice(from, to), ids: encode(sources.slice(from, to), translated) };
    },
  );
}
