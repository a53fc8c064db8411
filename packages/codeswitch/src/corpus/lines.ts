// Labels as lines under the words of interlinear text.
import type { Lines, Sentence as Interlinear, Word } from '@glosskit/igt-format';
import { isGuess } from '../guesses.js';
import { LAYERS, type Layer, type Sentence, type Token } from '../model.js';
import { tokenize } from '../tokenize.js';
import { LANGUAGE_HEADINGS, placesOf } from './headings.js';
import {
  joinTokens,
  labelsFrom,
  laidOver,
  shownLabel,
  withFields,
  type Labelled,
} from './labels.js';

export type LineNames = Record<Layer, string>;

export const USUAL_NAMES: LineNames = {
  language: 'language',
  entity: 'entity',
  codeClass: 'codeClass',
};

/** What a text calls the line of each layer. */
export function lineNamesIn(sentences: readonly Interlinear[]): LineNames {
  const used = new Set(
    sentences.flatMap(({ words }) => words.flatMap(({ lines = {} }) => Object.keys(lines))),
  );
  const names = [...used];
  const find = (known: readonly string[], usual: string) =>
    names[placesOf(names, known)[0]] ?? usual;
  return {
    // A line called `tag` or `label` is likelier to hold something else here.
    language: find(
      LANGUAGE_HEADINGS.filter((name) => !['tag', 'label'].includes(name)),
      'language',
    ),
    entity: find(['entity'], 'entity'),
    codeClass: find(['codeclass'], 'codeClass'),
  };
}

/** The word's lines, with the token's labels in place of any that it had. */
export function linesWith(lines: Lines | undefined, token: Token, names = USUAL_NAMES): Lines {
  const result = { ...lines };
  for (const layer of LAYERS) {
    const value = shownLabel(token, layer);
    if (value === '') Reflect.deleteProperty(result, names[layer]);
    else result[names[layer]] = isGuess(token, layer) ? { value, origin: 'model' } : { value };
  }
  return result;
}

/** A word of a text may have punctuation attached, which a tagger expects apart. */
export function bareForm(form: string): string {
  const words = tokenize(form).tokens.filter((token) => /[\p{L}\p{N}]/u.test(token.form));
  return words.length > 0 ? form.slice(words[0].start, words[words.length - 1].end) : form;
}

export function tokenOf({ form, lines }: Word, names: LineNames, line?: number): Labelled {
  const labels = labelsFrom((layer) => lines?.[names[layer]]?.value, line);
  const guessed = LAYERS.filter(
    (layer) => labels[layer] && lines?.[names[layer]].origin === 'model',
  );
  const guess = Object.fromEntries(guessed.map((layer) => [layer, labels[layer]]));
  return { form: bareForm(form), ...labels, ...(guessed.length > 0 && { guess }) };
}

/** Whether the sentence's words are its own, and not just its text split at spaces. */
export const hasOwnWords = ({ words, provisionalWords }: Interlinear): boolean =>
  words.length > 0 && !provisionalWords;

export function fromInterlinear(sentence: Interlinear, names: LineNames): Sentence {
  const { text, words, line, speaker = '', time, metadata = {} } = sentence;
  const labelled = hasOwnWords(sentence)
    ? words.map((word) => tokenOf(word, names, line))
    : undefined;
  const tokens = labelled ? laidOver(text, labelled) : tokenize(text, line).tokens;
  const own = tokens ? { text, tokens, line } : joinTokens(labelled ?? [], line);
  const times = Object.entries(time ?? {}).map(([name, value]) => [name, String(value)] as const);
  return withFields(own, [['speaker', speaker], ...times, ...Object.entries(metadata)]);
}

/** A sentence as interlinear text, or the one that it was read from with its labels. */
export function toInterlinear(
  sentence: Sentence,
  names = USUAL_NAMES,
  original?: Interlinear,
): Interlinear {
  const { text, tokens, line, fields = {} } = sentence;
  const kept = original && hasOwnWords(original) ? original.words : undefined;
  if (original && !kept && tokens.every(({ language }) => language === undefined)) return original;
  const words = tokens.map((token, at): Word => {
    const { lines: earlier, ...word } = kept?.[at] ?? { form: token.form, morphs: [] };
    const lines = linesWith(earlier, token, names);
    return Object.keys(lines).length > 0 ? { ...word, lines } : word;
  });
  if (original) return { ...original, words, provisionalWords: undefined };
  const { speaker, start, end } = fields;
  const isTimed = /^\d+$/.test(start) && /^\d+$/.test(end) && Number(start) < Number(end);
  return {
    text,
    words,
    line,
    speaker,
    time: isTimed ? { start: Number(start), end: Number(end) } : undefined,
  };
}
