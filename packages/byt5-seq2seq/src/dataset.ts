import { GlosskitError } from '@glosskit/core';
import { matchKey, splitAtSpaces, withoutGuesses } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { learnSegmentations, SegmentationsSchema } from '@glosskit/igt-format/glossing';
import * as v from 'valibot';
import { utf8, type Codec } from './codec.js';
import { flatten, LanguageSchema, PAPER_PROMPT, toPieces } from './prompt.js';
import type { Language, Piece, Transliteration } from './prompt.js';

const DEFAULT_MAX_TOKENS = 768;
const LEAST_SOURCE_TOKENS = 16;

export const EncodingSchema = v.object({
  tokenizer: v.picklist(['bytes', 'subwords']),
  prompt: v.string(),
  maxTokens: v.number(),
  /** The longest gloss in training, in bytes. */
  longestGloss: v.number(),
  /** The corpus's own spelling of each gloss that `flatten` changed. */
  spellings: v.array(v.tuple([v.string(), v.string()])),
  languages: v.pipe(
    v.array(
      v.object({
        ...LanguageSchema.entries,
        morphs: v.array(v.string()),
        segmentations: SegmentationsSchema,
      }),
    ),
    v.nonEmpty(),
  ),
});
export type Encoding = v.InferOutput<typeof EncodingSchema>;

interface Example {
  ids: number[];
  target: number[];
}

/** What `tools/finetune` trains on. Its `encoding` is copied into the exported manifest. */
export interface Seq2SeqDataset {
  version: 1;
  kind: 'seq2seq';
  encoding: Encoding;
  pretrain: Example[];
  train: Example[];
  dev: Example[];
}

/** A sentence's `metadata` gives its `language` and `translationLanguage` (by default, English). */
export interface Seq2SeqCorpora {
  train: readonly Sentence[];
  dev: readonly Sentence[];
  /** For a first stage, such as the output of `odin` or `augment`. It need not be aligned. */
  pretrain?: readonly Sentence[];
}

export interface Seq2SeqEncodingOptions {
  /** With `{language}`, `{source}`, `{translationLanguage}` and `{translation}` to fill in. */
  prompt?: string;
  /** The longest prompt. A longer sentence is split. */
  maxTokens?: number;
  /** By language name. */
  transliterations?: ReadonlyMap<string, Transliteration>;
}

function refuse(code: string, message: string, remedy: string): never {
  throw new GlosskitError({ code, message, remedy });
}

const isAligned = ({ morphs, gloss }: Word): boolean =>
  gloss === undefined && morphs.every((morph) => morph.gloss !== undefined);

/** The stretches of a sentence in which every morph has a gloss, or with `loose` every word. */
function glossedRuns(words: readonly Word[], loose: boolean): Word[][] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (word.morphs.length === 0 && word.gloss === undefined) continue;
    if (isAligned(word) || (loose && word.gloss !== undefined)) runs[runs.length - 1].push(word);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

function targetOf({ words }: Piece): string {
  const glossOf = ({ gloss, morphs }: Word): string =>
    gloss ?? morphs.map((morph) => flatten(morph.gloss ?? '')).join('-');
  return matchKey(words.map(glossOf).join(' '));
}

function ownSpellings(glosses: readonly string[]): [string, string][] {
  const counts = new Map<string, number>();
  for (const gloss of glosses) counts.set(gloss, (counts.get(gloss) ?? 0) + 1);
  const rarestFirst = [...counts].sort((a, b) => a[1] - b[1]);
  const usual = new Map(rarestFirst.map(([gloss]) => [flatten(gloss), gloss]));
  return [...usual].filter(([flat, own]) => flat !== own);
}

/** Encodes corpora for fine-tuning a T5 on all their languages mixed (He et al. 2023, section 3.2). */
export function encodeSeq2Seq(
  corpora: Seq2SeqCorpora,
  codec: Codec,
  options: Seq2SeqEncodingOptions = {},
): Seq2SeqDataset {
  const { prompt = PAPER_PROMPT, maxTokens = DEFAULT_MAX_TOKENS, transliterations } = options;
  if (!prompt.includes('{source}')) {
    refuse('invalid-option', 'The prompt has no place for the sentence.', 'Put {source} in it.');
  }
  const least = codec.encode(prompt.replace('{source}', '')).length + LEAST_SOURCE_TOKENS;
  if (!(maxTokens >= least)) {
    const message = `${maxTokens} tokens leave no room for a sentence in this prompt.`;
    refuse('invalid-option', message, `Allow at least ${least}.`);
  }

  const train = corpora.train.map(withoutGuesses);
  const firstNamed = new Map<string | undefined, Sentence>();
  for (const sentence of train.toReversed()) firstNamed.set(sentence.metadata?.language, sentence);
  const onlyName = firstNamed.size === 1 ? train[0].metadata?.language : undefined;
  const languageOf = ({ metadata }: Sentence): Language => {
    const name = metadata?.language ?? onlyName ?? 'unknown';
    const inTraining = firstNamed.get(name)?.metadata?.translationLanguage;
    const translationLanguage = metadata?.translationLanguage ?? inTraining ?? 'English';
    return { name, translationLanguage, transliteration: transliterations?.get(name) };
  };
  for (const name of transliterations?.keys() ?? []) {
    if (firstNamed.has(name)) continue;
    const message = `No training corpus is in the language "${name}".`;
    refuse('invalid-option', message, `Name its corpus as ${name}=FILE.`);
  }

  function examplesOf(sentence: Sentence, loose = false): Example[] {
    const piecesOf = (words: readonly Word[]): Piece[] =>
      toPieces({ ...sentence, words }, languageOf(sentence), { prompt, maxTokens }, codec);
    if (sentence.unalignedGloss === undefined) {
      return glossedRuns(withoutGuesses(sentence).words, loose)
        .flatMap(piecesOf)
        .map((piece) => ({ ids: piece.ids, target: codec.encode(targetOf(piece)) }));
    }
    // A gloss line that does not align cannot be split with its sentence.
    const pieces = loose ? piecesOf(sentence.words) : [];
    const target = codec.encode(splitAtSpaces(matchKey(sentence.unalignedGloss)).join(' '));
    const fits = pieces.length === 1 && target.length <= 2 * maxTokens;
    return fits ? [{ ids: pieces[0].ids, target }] : [];
  }

  const examples = train.flatMap((sentence) => examplesOf(sentence));
  if (examples.length === 0) {
    const remedy = 'Train on text that a person has segmented and glossed.';
    refuse('no-training-data', 'The corpus has no glossed morphs.', remedy);
  }
  const glossedMorphs = (sentences: readonly Sentence[]) =>
    sentences
      .flatMap(({ words }) => words.flatMap((word) => word.morphs))
      .flatMap(({ form, gloss }) => (gloss === undefined ? [] : { form, gloss }));
  const glosses = glossedMorphs(train).map(({ gloss }) => gloss);
  const languages = Array.from(firstNamed, ([name, first]) => {
    const own = train.filter(({ metadata }) => metadata?.language === name);
    const morphs = [...new Set(glossedMorphs(own).map(({ form }) => matchKey(form)))];
    return { ...languageOf(first), morphs, segmentations: learnSegmentations(own) };
  });
  return {
    version: 1,
    kind: 'seq2seq',
    encoding: {
      tokenizer: codec.kind,
      prompt,
      maxTokens,
      longestGloss: glosses.reduce((most, gloss) => Math.max(most, utf8.encode(gloss).length), 1),
      spellings: ownSpellings(glosses),
      languages,
    },
    pretrain: (corpora.pretrain ?? []).flatMap((sentence) => examplesOf(sentence, true)),
    train: examples,
    dev: corpora.dev.flatMap((sentence) => examplesOf(sentence)),
  };
}
