import type { Problem } from '@glosskit/core';
import type { Corpus } from '../format.js';
import { sentenceOfRows } from '../manuscript/example.js';
import { counterOf } from '../manuscript/size.js';
import type { Sentence } from '../model.js';
import type { TierOptions } from '../shared/choices.js';
import { TIER_OPTIONS } from '../shared/evidence/choice.js';
import { alignmentProblems } from '../tiers.js';
import { findExamples } from './examples.js';
import { withoutMarkdown } from './markdown.js';
import { readPlain } from './running.js';
import { glossesAsText, unreadProblems } from './unread.js';

/** Reads the aligned examples among the lines or, if there are none, all the lines as raw text. */
export function readLines(written: readonly string[], rawLines = written): Corpus {
  const examples = findExamples(written);
  if (examples.length === 0) {
    const plain = withoutMarkdown(rawLines);
    const corpus = readPlain(plain);
    return { ...corpus, problems: [...glossesAsText(plain, corpus.sentences), ...corpus.problems] };
  }
  const countWords = counterOf('words');
  for (const { rows } of examples) countWords(rows[0].length);
  const lines = withoutMarkdown(written);
  const owners = new Array<Sentence | undefined>(lines.length);
  const sentences = examples.map((example) => {
    const { firstRow, last, surface } = example;
    const sentence = sentenceOfRows(example);
    owners.fill(sentence, surface ? firstRow - 1 : firstRow, last + 1);
    // A long file's rows take as much memory as its sentences, so each is let go once it is read.
    example.rows = [];
    return sentence;
  });
  const prose = [...lines.keys()].filter((i) => !owners[i] && /\p{L}{2}/u.test(lines[i]));
  return {
    sentences,
    problems: [
      ...sentences.flatMap(alignmentProblems),
      ...unreadProblems(lines, prose, owners, sentences),
    ],
    ...(prose.length > 0 && {
      skipped: [`the prose outside the examples (lines: ${prose.length})`],
    }),
  };
}

/** Reports a tier that was chosen for a text whose rows have no names. */
export function withUnusedTiers(corpus: Corpus, options: TierOptions): Corpus {
  const names = Object.values(TIER_OPTIONS).flatMap((option) => options[option] ?? []);
  if (names.length === 0) return corpus;
  const unused: Problem = {
    code: 'unused-choice',
    message: `This file has no named tiers or columns, so the choice of "${names.join('", "')}" had no effect.`,
    remedy: 'Leave the choice out or, if the file is a table, give every row the same columns.',
  };
  return { ...corpus, problems: [unused, ...corpus.problems] };
}
