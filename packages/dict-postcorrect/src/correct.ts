import {
  copyWord,
  isGrammatical,
  isPunctuation,
  matchKey,
  otherValues,
} from '@glosskit/igt-format';
import type { Glosser, Morph, Sentence, Word } from '@glosskit/igt-format';
import { holding, streamOf, type GlossStream } from '@glosskit/igt-format/glossing';
import { chooseGloss, wordsOf } from './choose.js';
import type { Dictionary, DictionaryEntry } from './dictionary.js';
import { fitDictionary, type FitOptions, type FittedDictionary } from './fit.js';
import { linkTo } from './lexical.js';
import { FormIndex, type Match, type MatchKind } from './lookup.js';

export type { MatchKind };

export interface CorrectOptions extends Omit<FitOptions, 'knowsMorph'> {
  /**
   * `first` always takes the first gloss, as He et al. do. `context`, the default, keeps a
   * prediction that the dictionary confirms, and otherwise prefers the corpus's gloss for a
   * variant, then a gloss in the translation, then one that the corpus uses for anything. Nor does
   * it give an affix with a grammatical label its word's meaning.
   */
  sense?: 'context' | 'first';
  /** The sentences as they were before this glossing. Guesses that they already had are left alone. */
  given?: readonly Sentence[];
}

export interface Correction {
  /** Positions in the corrected sentences, from 0. */
  sentence: number;
  word: number;
  morph: number;
  form: string;
  before: string;
  after: string;
  match: MatchKind;
  entry: DictionaryEntry;
}

export interface CorrectionResult {
  sentences: Sentence[];
  corrections: Correction[];
  /** What was learnt about the dictionary's spelling and style. */
  fitted: FittedDictionary;
}

/** A run that a model cut out of one dictionary form becomes one morph again. */
function canJoin(word: Word, { kind, start, end }: Match): boolean {
  const isPlainGuess = (morph: Morph): boolean => morph.origin === 'model' && !morph.infix;
  const run = { form: '', morphs: word.morphs.slice(start, end) };
  if (otherValues(run).some(({ origin }) => origin !== 'model')) return false;
  return (
    kind === 'run' && word.origin === 'model' && word.morphs.slice(start, end).every(isPlainGuess)
  );
}

const hasOwnLink = ({ lexeme, lexemeOrigin }: Morph): boolean =>
  lexeme !== undefined && lexemeOrigin !== 'model';

/** What each word was before glossing. A glosser may split off punctuation, but only from raw words. */
function earlierWords({ words }: Sentence, given: Sentence | undefined): (Word | undefined)[] {
  if (!given || given.words.length === words.length) return given?.words ?? [];
  const analysed = given.words.filter(({ morphs }) => morphs.length > 0).reverse();
  return words.map(({ form }) => (analysed.at(-1)?.form === form ? analysed.pop() : undefined));
}

/** The morph without the guesses that went with its old gloss, such as its entry. A person's values stay. */
function withoutGuessedSense(morph: Morph): Morph {
  const word = copyWord({ form: '', morphs: [morph] });
  for (const value of otherValues(word)) {
    const isOfSense = value.line === 'entry' ? value.text !== '' : value.line !== 'pos';
    if (value.origin === 'model' && isOfSense) value.remove();
  }
  return word.morphs[0];
}

/** Puts `morph` in place of those from `start` to `end`, and revises the word's confidence. */
function replaceMorphs(word: Word, start: number, end: number, morph: Morph): Word {
  const revised = { ...word, morphs: word.morphs.toSpliced(start, end - start, morph) };
  if (word.confidence === undefined) return revised;
  const product = (morphs: Morph[]): number =>
    morphs.reduce((all, { confidence = 1 }) => all * confidence, 1);
  const before = product(word.morphs);
  const segmentation = before > 0 ? Math.min(1, word.confidence / before) : 1;
  return { ...revised, confidence: segmentation * product(revised.morphs) };
}

/**
 * Corrects a glosser's output from a dictionary (He et al. 2023, section 4). Only a model's
 * glosses for morphs that it never saw in training can change. The input is not modified.
 */
export function postCorrect(
  sentences: readonly Sentence[],
  dictionary: Dictionary,
  glosser: Pick<Glosser, 'knowsMorph'>,
  options: CorrectOptions = {},
): CorrectionResult {
  const knowsMorph = (form: string): boolean => glosser.knowsMorph(form);
  const fitted = fitDictionary(dictionary, sentences, { ...options, knowsMorph });
  const index = new FormIndex(fitted.entries);
  const corrections: Correction[] = [];

  const correctSentence = (sentence: Sentence, s: number): Sentence => {
    const translation = [...new Set(wordsOf(sentence.translation ?? ''))];
    const earlier = earlierWords(sentence, options.given?.[s]);
    const words = sentence.words.map((original, w) => {
      let word = original;
      const earlierMorphs = earlier[w]?.morphs ?? [];
      for (let m = 0; m < word.morphs.length; m++) {
        const { form, origin } = word.morphs[m];
        if (origin !== 'model' || form === '' || isPunctuation(form) || knowsMorph(form)) continue;
        if (earlierMorphs.at(m)?.gloss !== undefined) continue;
        const match = index.search(word, m, sentence.words[w - 1]);
        if (!match) continue;
        const [start, end] =
          earlierMorphs.length === 0 && canJoin(word, match)
            ? [match.start, match.end]
            : [m, m + 1];
        const replaced = word.morphs.slice(start, end);
        const before = replaced.map((morph) => morph.gloss ?? '').join('-');
        const isPartOfEntry = match.end - match.start > replaced.length;
        if (options.sense !== 'first' && isPartOfEntry && isGrammatical(before)) continue;
        const { gloss: chosen, entry } = chooseGloss(
          match,
          before,
          translation,
          fitted.sharedGlosses,
          options.sense,
        );
        // Only a text that names its writing system, as FLEx's do, has a place for a link.
        const isLinkable = sentence.languages?.text && !isPartOfEntry && !hasOwnLink(replaced[0]);
        const lexeme = isLinkable ? linkTo(entry, chosen, fitted) : undefined;
        const link = lexeme && { lexeme, lexemeOrigin: 'model' as const };
        const gloss = lexeme?.gloss?.replace(/^[-=]|[-=]$/g, '') ?? chosen;
        if (matchKey(gloss) === matchKey(before)) {
          if (link && !replaced[0].lexeme?.citationForm)
            word = replaceMorphs(word, m, m + 1, { ...word.morphs[m], ...link });
          continue;
        }

        const { alternatives, ...first } = withoutGuessedSense(replaced[0]);
        const morph: Morph = {
          ...first,
          ...(replaced.length === 1 && alternatives && { alternatives }),
          form: replaced.map((part) => part.form).join(''),
          gloss,
          ...link,
          confidence: fitted.agreement,
        };
        word = replaceMorphs(word, start, end, morph);
        m = start;
        const place = { sentence: s, word: w, morph: m, form: morph.form };
        corrections.push({ ...place, before, after: gloss, match: match.kind, entry });
      }
      return word;
    });
    return { ...sentence, words };
  };
  return { sentences: sentences.map(correctSentence), corrections, fitted };
}

/** A glosser whose every output is post-corrected. It can `learn` if the one that it wraps can. */
export function withDictionary(
  glosser: Glosser,
  dictionary: Dictionary,
  options?: CorrectOptions,
): Glosser & { glossStream: GlossStream } {
  // Held, since a lesson between glossing and correcting would change which morphs count as unseen.
  const gloss: Glosser['gloss'] = (sentences, glossOptions) =>
    holding(glosser, async (model) => {
      const glossed = await model.gloss(sentences, glossOptions);
      return postCorrect(glossed, dictionary, model, { ...options, given: sentences }).sentences;
    });
  return {
    gloss,
    glossStream: streamOf(gloss),
    held: (work) => holding(glosser, (model) => work(withDictionary(model, dictionary, options))),
    knowsMorph: (form) => glosser.knowsMorph(form),
    ...(glosser.learn && { learn: glosser.learn.bind(glosser) }),
    ...(glosser.forget && { forget: glosser.forget.bind(glosser) }),
    dispose: async () => glosser.dispose?.(),
  };
}
