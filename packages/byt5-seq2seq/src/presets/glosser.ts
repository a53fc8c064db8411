import type { Problem, TaskOptions } from '@glosskit/core';
import { isPunctuation } from '@glosskit/igt-format';
import type { GlossOptions, ScoredGloss, Sentence, Word } from '@glosskit/igt-format';
import { segmenter, withGlosses } from '@glosskit/igt-format/glossing';
import { EQUALS, glossConstraints, HYPHEN } from '../constraint.js';
import type { Seq2SeqCore, Seq2SeqOptions } from '../glosser.js';
import type { Seq2Seq } from '../model.js';
import { align, glossesOf, isWrittenWord, lineOf, type Written } from '../output.js';
import { toPieces, type Language } from '../prompt.js';
import { PRESET_TOKENS, UNKNOWN_LANGUAGE, type Preset } from './definitions.js';
import { readRaw, type Guess } from './raw-output.js';

/** An output is up to three times as long as its source, and must fit the limit too. */
const SOURCE_TOKENS = 320;
const LONGEST_GLOSS = 48;
const JOINERS = [HYPHEN, EQUALS];

/** Copies a sentence, and gives each raw word a segmentation to fall back on. */
const provisional = segmenter({ known: [], simple: 1 });

const isSpoken = ({ form }: Word): boolean => !isPunctuation(form);
const hasGap = (word: Word): boolean =>
  word.gloss === undefined && word.morphs.some(({ gloss }) => gloss === undefined);

/** The prompts name languages in English, and files give codes such as `es`. */
function nameOf(code: string | undefined): string | undefined {
  if (!code || !/^[a-z]{2,3}([-_]|$)/.test(code)) return code;
  return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(
    code.split(/[-_]/)[0],
  );
}

/** What the model wrote for a run of words. */
interface Answer {
  words: Word[];
  output: Written[][];
  finished: boolean;
}

/** A sentence being glossed. `raw` are its words that came with no segmentation. */
interface Job {
  sentence: Sentence;
  raw: Set<Word>;
}

/** Glosses with a published model. Raw words are analysed first, and then segmented ones. */
export function presetGlosser(
  model: Seq2Seq,
  preset: Preset,
  options: Seq2SeqOptions,
): Seq2SeqCore {
  const { codec } = model;
  const { beams = preset.beams, constrain = true, onProblem } = options;
  const constraintFor = glossConstraints(codec, model.endId, LONGEST_GLOSS, JOINERS);
  const [named, namedMeta] = [options.language, options.translationLanguage].map(
    (given) => nameOf(given) ?? given,
  );

  function languageOf({ metadata = {}, languages = {}, translation }: Sentence): Language {
    const own = metadata.languageName ?? nameOf(metadata.language ?? languages.text);
    const meta = nameOf(metadata.translationLanguage ?? languages.translation);
    return {
      name: named ?? own ?? UNKNOWN_LANGUAGE,
      translationLanguage: (translation && (namedMeta ?? meta)) || 'English',
    };
  }

  /** Raw text keeps its punctuation. A segmentation loses it, as the models do not gloss it. */
  async function ask(jobs: readonly Job[], form: 'raw' | 'segmented', task: TaskOptions) {
    const layout = { prompt: preset[form], maxTokens: PRESET_TOKENS, sourceTokens: SOURCE_TOKENS };
    const pieces = jobs.map(({ sentence }) => {
      const words = sentence.words.filter(
        (word) => form === 'raw' || (isSpoken(word) && word.morphs.length > 0),
      );
      const translation = sentence.translation?.trim() || preset.noTranslation;
      const asWritten = form === 'raw';
      return toPieces(
        { words, translation },
        languageOf(sentence),
        { ...layout, asWritten },
        codec,
      );
    });
    const requests = pieces
      .flat()
      .map(({ ids, words }) =>
        form === 'segmented' && constrain
          ? { ids, maxLength: Infinity, constraint: constraintFor(words) }
          : { ids, maxLength: PRESET_TOKENS },
      );
    const { signal, onProgress } = task;
    const results = await model.generate(requests, { beams, lengthPenalty: 1, signal, onProgress });
    let next = 0;
    return pieces.map((own) =>
      own.map(({ words }): Answer => {
        const result = results[next++];
        const output = glossesOf(result, codec, JOINERS);
        return { words: words.filter(isSpoken), output, finished: result.finished };
      }),
    );
  }

  function jobOf(given: Sentence): Job {
    const sentence = provisional(given);
    const isRaw = (word: Word, w: number): boolean =>
      word.morphs.length > 0 && given.words[w].morphs.length === 0;
    return { sentence, raw: new Set(sentence.words.filter(isRaw)) };
  }

  const needsSegmented = ({ sentence, raw }: Job): boolean =>
    sentence.unalignedGloss === undefined &&
    sentence.words.some((word) => !raw.has(word) && isSpoken(word) && hasGap(word));

  async function gloss(sentences: readonly Sentence[], glossOptions: GlossOptions = {}) {
    const jobs = sentences.map(jobOf);
    const glosses = new Map<Word, readonly ScoredGloss[] | undefined>();
    const report = ({ sentence }: Job, problems: readonly Problem[]): void =>
      problems.forEach((problem) => onProblem?.({ ...problem, line: sentence.line }));
    function adopt(word: Word, guess: Guess | undefined): void {
      word.morphs = guess?.morphs ?? word.morphs;
      glosses.set(word, guess?.glosses);
    }

    const withRaw = jobs.filter(({ raw }) => raw.size > 0);
    (await ask(withRaw, 'raw', glossOptions)).forEach((answers, j) => {
      for (const { words, output, finished } of answers) {
        const { guesses, problems } = readRaw(words, output, { ...preset, finished });
        words.forEach((word, w) => withRaw[j].raw.has(word) && adopt(word, guesses[w]));
        report(withRaw[j], problems);
      }
    });

    const segmented = jobs.filter(needsSegmented);
    (await ask(segmented, 'segmented', glossOptions)).forEach((answers, j) => {
      for (const { words, output, finished } of answers) {
        const aligned = align(words, withoutPunctuation(output, words.length), finished);
        words.forEach((word, w) => glosses.has(word) || glosses.set(word, aligned.glosses[w]));
        report(segmented[j], aligned.problems);
      }
    });

    function filled(word: Word): Word {
      const own = isSpoken(word)
        ? glosses.get(word)
        : word.morphs.map(({ form }) => ({ gloss: form, confidence: 1 }));
      const rankings = word.morphs.map((_, m) => (own ? [own[m]] : []));
      return withGlosses(word, rankings, glossOptions);
    }
    return jobs.map(({ sentence }): Sentence => {
      if (sentence.unalignedGloss !== undefined) return sentence;
      return { ...sentence, words: sentence.words.map(filled) };
    });
  }

  async function glossLines(sentences: readonly Sentence[], task: TaskOptions = {}) {
    const jobs = sentences.map(jobOf);
    const lines = new Map<Job, string>();
    const withRaw = jobs.filter(({ raw }) => raw.size > 0);
    const segmented = jobs.filter((job) => job.raw.size === 0 && needsSegmented(job));
    for (const [form, asked] of [
      ['raw', withRaw],
      ['segmented', segmented],
    ] as const) {
      (await ask(asked, form, task)).forEach((answers, j) =>
        lines.set(asked[j], lineOf(answers.flatMap(({ output }) => output))),
      );
    }
    return jobs.map((job) => lines.get(job) ?? '');
  }

  // Its training data is not known, so a dictionary may correct any morph.
  return { gloss, glossLines, knowsMorph: () => false };
}

/** Drops the punctuation that a model wrote, unless its output aligns as it is. */
function withoutPunctuation(output: Written[][], wordCount: number): Written[][] {
  return output.length === wordCount ? output : output.filter(isWrittenWord);
}
