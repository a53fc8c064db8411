import { GlosskitError } from '@glosskit/core';
import { matchKey } from '@glosskit/igt-format';
import { withoutGuesses, type Morph, type Sentence } from '@glosskit/igt-format';
import { learnSegmentations, SegmentationsSchema } from '@glosskit/igt-format/glossing';
import type { SubwordTokenizer, Tokenize } from '@glosskit/onnx';
import * as v from 'valibot';
import { assertMaxTokens, DEFAULT_MAX_TOKENS, IdSchema, LAYOUT_ENTRIES } from '../dataset.js';
import { NO_LABEL, toExamples, type Dataset, type Example } from '../dataset.js';
import { toWindows, type Window } from '../windows.js';

/** The label of a morph that is glossed as itself. Its name is `null`, which no gloss can be. */
export const COPY = 0;
const ROLE = { firstInWord: 1, laterInWord: 2 };

export const GlossEncodingSchema = v.object({
  ...LAYOUT_ENTRIES,
  /** The id of an unknown morph. Those of `morphs` follow it. */
  firstMorphId: IdSchema,
  morphs: v.array(v.string()),
  segmentations: SegmentationsSchema,
  heads: v.tuple([v.object({ name: v.string(), labels: v.array(v.nullable(v.string())) })]),
});
export type GlossEncoding = v.InferOutput<typeof GlossEncodingSchema>;

/** Turns sentences into model input, for training and inference alike. */
export class MorphEncoder {
  private readonly ids: Map<string, number>;

  constructor(
    private readonly encoding: GlossEncoding,
    private readonly tokenize: Tokenize,
  ) {
    this.ids = new Map(encoding.morphs.map((form, i) => [form, encoding.firstMorphId + 1 + i]));
  }

  knows(form: string): boolean {
    return this.ids.has(matchKey(form));
  }

  windows({ words, translation }: Sentence): Window[] {
    const units = words.flatMap((word) =>
      word.morphs.map((morph, i) => ({
        ids: [this.ids.get(matchKey(morph.form)) ?? this.encoding.firstMorphId],
        role: i === 0 ? ROLE.firstInWord : ROLE.laterInWord,
      })),
    );
    return toWindows(units, this.encoding, translation ? this.tokenize(matchKey(translation)) : []);
  }
}

export interface GlossCorpora {
  train: readonly Sentence[];
  dev: readonly Sentence[];
  /** For a first stage, such as the output of `augment`. */
  pretrain?: readonly Sentence[];
}

const morphsOf = (sentence: Sentence): Morph[] => sentence.words.flatMap((word) => word.morphs);

const isCopy = ({ form, gloss }: Morph): boolean =>
  gloss !== undefined && matchKey(gloss) === matchKey(form);

function tally(keys: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Encodes corpora for fine-tuning a glosser (He et al. 2023, section 3.1). */
export function encodeGlossing(
  corpora: GlossCorpora,
  tokenizer: SubwordTokenizer,
  { maxTokens = DEFAULT_MAX_TOKENS }: { maxTokens?: number } = {},
): Dataset<GlossEncoding> {
  assertMaxTokens(maxTokens);
  const [train, dev, pretrain] = [corpora.train, corpora.dev, corpora.pretrain ?? []].map((part) =>
    part.map(withoutGuesses),
  );
  const isGlossed = (morph: Morph): boolean => morph.gloss !== undefined;
  const attested = train.flatMap(morphsOf).filter(isGlossed);
  if (attested.length === 0) {
    throw new GlosskitError({
      code: 'no-training-data',
      message: 'The corpus has no glossed morphs.',
      remedy: 'Train on text that a person has segmented and glossed.',
    });
  }
  const glossed = attested.concat(pretrain.flatMap(morphsOf).filter(isGlossed));
  const counts = tally(attested.map((morph) => matchKey(morph.form)));
  const morphs = [...new Set(glossed.map((morph) => matchKey(morph.form)))];
  const glosses = new Map(
    glossed.filter((morph) => !isCopy(morph)).map(({ gloss = '' }) => [matchKey(gloss), gloss]),
  );
  const labelIds = new Map([...glosses.keys()].map((key, i) => [key, COPY + 1 + i]));
  const encoding: GlossEncoding = {
    special: tokenizer.special,
    maxTokens,
    firstMorphId: tokenizer.vocabulary().length,
    morphs,
    segmentations: learnSegmentations(train),
    heads: [{ name: 'gloss', labels: [null, ...glosses.values()] }],
  };

  // A dev gloss that training lacks gets an id past the last label, and so counts as a mistake.
  const labelOf = (morph: Morph): number => {
    if (morph.gloss === undefined) return NO_LABEL;
    return isCopy(morph) ? COPY : (labelIds.get(matchKey(morph.gloss)) ?? labelIds.size + 1);
  };
  const encoder = new MorphEncoder(encoding, tokenizer.tokenize);
  const examples = (sentence: Sentence): Example[] =>
    toExamples(encoder.windows(sentence), [morphsOf(sentence).map(labelOf)]);
  const unknown = [tokenizer.special.unknown];
  const newTokens = morphs.map((form) => {
    const pieces = tokenizer.tokenize(form);
    return { pieces: pieces.length > 0 ? pieces : unknown, count: counts.get(form) ?? 0 };
  });
  return {
    version: 1,
    kind: 'morph-classifier',
    encoding,
    pretrain: pretrain.flatMap(examples),
    train: train.flatMap(examples),
    dev: dev.flatMap(examples),
    newTokens: [{ pieces: unknown, count: 0 }, ...newTokens],
  };
}
