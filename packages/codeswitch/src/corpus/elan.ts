import { GlosskitError } from '@glosskit/core';
import { readDocument, writeDocument, writeSentences } from '@glosskit/igt-format/formats';
import type { Document } from '@glosskit/igt-format/formats';
import type { Sentence } from '../model.js';
import { assertSameTokens } from './labels.js';
import { fromInterlinear, lineNamesIn, toInterlinear } from './lines.js';
import type { Reading, ReadOptions, WriteOptions } from './types.js';

function open(source: string, { textColumn }: ReadOptions): Document {
  try {
    return readDocument(source, { from: 'eaf', textTier: textColumn });
  } catch (error) {
    if (!(error instanceof GlosskitError) || error.option !== 'textTier') throw error;
    throw new GlosskitError({ ...error.toJSON(), option: 'textColumn' });
  }
}

function sentencesIn(document: Document): Sentence[] {
  const names = lineNamesIn(document.sentences);
  return document.sentences.map((sentence) => fromInterlinear(sentence, names));
}

export function readElan(source: string, options: ReadOptions): Reading {
  const document = open(source, options);
  // The other problems are with glosses, which are not read here.
  const problems = document.problems.filter(({ option }) => option === undefined);
  return { sentences: sentencesIn(document), problems };
}

/** Adds tiers for the tokens and their labels under each speaker's utterances. */
export function updateElan(
  source: string,
  sentences: readonly Sentence[],
  options: ReadOptions,
  { onProblem }: WriteOptions,
): string {
  const document = open(source, options);
  assertSameTokens(
    sentencesIn(document).map(({ tokens }) => tokens.length),
    sentences,
  );
  const names = lineNamesIn(document.sentences);
  const labelled = sentences.map((sentence, at) =>
    toInterlinear(sentence, names, document.sentences[at]),
  );
  return writeDocument(document, labelled, { onProblem });
}

export function writeElan(sentences: readonly Sentence[], { onProblem }: WriteOptions): string {
  const labelled = sentences.map((sentence) => {
    const { speaker, start, end, ...metadata } = sentence.fields ?? {};
    return { ...toInterlinear(sentence), metadata };
  });
  return writeSentences(labelled, 'eaf', { onProblem });
}
