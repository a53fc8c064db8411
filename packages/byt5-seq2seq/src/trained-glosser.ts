import type { TaskOptions } from '@glosskit/core';
import { matchKey } from '@glosskit/igt-format';
import type { Glosser, GlossOptions, ScoredGloss } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { needsGlosses, withGlosses } from '@glosskit/igt-format/glossing';
import { glossConstraints } from './constraint.js';
import type { Encoding } from './dataset.js';
import type { Seq2SeqCore, Seq2SeqOptions } from './glosser.js';
import { findLanguage, knownLanguages, recogniseLanguage, requireLanguage } from './languages.js';
import type { Seq2Seq } from './model.js';
import { align, glossesOf, lineOf, withRepair } from './output.js';
import { toPieces, type Piece } from './prompt.js';

interface Answer extends Piece {
  output: ScoredGloss[][];
  finished: boolean;
}

/** A translation's word may be longer than any gloss in training. */
const LEAST_GLOSS_LIMIT = 32;

/** Glosses with a model that `finetune byt5` taught, in the prompt and languages that it learnt. */
export function trainedGlosser(
  model: Seq2Seq,
  encoding: Encoding,
  options: Seq2SeqOptions,
): Seq2SeqCore {
  const { codec } = model;
  const { beams, constrain = true, onProblem } = options;
  const languages = knownLanguages(encoding);
  const named =
    options.language === undefined ? undefined : requireLanguage(languages, options.language);
  const spellings = new Map(encoding.spellings);
  const glossLimit = Math.max(LEAST_GLOSS_LIMIT, encoding.longestGloss);
  const constraintFor = glossConstraints(codec, model.endId, glossLimit);
  let inUse = new Set(named ? [named] : languages);

  function requestFor({ ids, words }: Piece) {
    // The constraint bounds each gloss, and so the whole.
    if (constrain) return { ids, maxLength: Infinity, constraint: constraintFor(words) };
    const morphs = words.reduce((sum, word) => sum + word.morphs.length, 0);
    return { ids, maxLength: Math.min(morphs * (glossLimit + 1), 4 * encoding.maxTokens) };
  }

  async function answer(sentences: readonly Sentence[], { onProgress, signal }: TaskOptions) {
    const usual = named ?? recogniseLanguage(languages, sentences);
    const own = sentences.map(
      ({ metadata }) => named ?? findLanguage(languages, metadata?.language) ?? usual,
    );
    if (own.length > 0) inUse = new Set(own);
    const segmented = sentences.map((sentence, s) => own[s].segment(sentence));
    const pieces = segmented.map((sentence, s) => {
      const words = needsGlosses(sentence) ? sentence.words.filter((w) => w.morphs.length > 0) : [];
      return toPieces({ ...sentence, words }, own[s], encoding, codec);
    });
    const generated = await model.generate(pieces.flat().map(requestFor), {
      beams,
      onProgress,
      signal,
    });
    let next = 0;
    return segmented.map((sentence, s) => ({
      sentence,
      answers: pieces[s].map((piece): Answer => {
        const result = generated[next++];
        const output = withRepair(glossesOf(result, codec), piece.words.length);
        return { ...piece, output, finished: result.finished };
      }),
    }));
  }

  function fill(
    sentence: Sentence,
    answers: readonly Answer[],
    glossOptions: GlossOptions,
  ): Sentence {
    const glosses = answers.flatMap(({ words, output, finished }) => {
      const aligned = align(words, output, finished);
      for (const problem of aligned.problems) onProblem?.({ ...problem, line: sentence.line });
      return aligned.glosses;
    });
    let next = 0;
    const words = sentence.words.map((word): Word => {
      if (answers.length === 0 || word.morphs.length === 0) return word;
      const scored = glosses[next++];
      const rankings = word.morphs.map((_, m) =>
        scored ? [{ ...scored[m], gloss: spellings.get(scored[m].gloss) ?? scored[m].gloss }] : [],
      );
      return withGlosses(word, rankings, glossOptions);
    });
    return { ...sentence, words };
  }

  const gloss: Glosser['gloss'] = async (sentences, glossOptions = {}) =>
    (await answer(sentences, glossOptions)).map(({ sentence, answers }) =>
      fill(sentence, answers, glossOptions),
    );

  return {
    gloss,
    glossLines: async (sentences, task = {}) =>
      (await answer(sentences, task)).map(({ answers }) =>
        lineOf(answers.flatMap(({ output }) => output)),
      ),
    // Another language's morph is no evidence, so this asks about those of the last text glossed.
    knowsMorph: (form) => [...inUse].some(({ morphs }) => morphs.has(matchKey(form))),
  };
}
