import { GlosskitError } from '@glosskit/core';
import type { GlossOptions, Glosser, Sentence, Word } from '@glosskit/igt-format';
import { holding, streamOf } from '@glosskit/igt-format/glossing';
import { lineNamesIn } from '../corpus/lines.js';
import { isGuess } from '../guesses.js';
import { UNMARKED } from '../model.js';
import { isLanguageLabel } from '../stats/languages.js';
import type { Tagger } from '../tagger.js';
import { conventionOf, glossBy, type Convention } from './conventions.js';
import { nativeLanguage, tagWords, type Place } from './places.js';
import {
  findStems,
  glossAgain,
  isEmbedded,
  sureness,
  type Guessed,
  type Models,
} from './redivide.js';

export type { Convention };

export interface WithTaggerOptions {
  /** The tagger's label for the glosser's language. By default, that of the words that it knows. */
  mainLanguage?: string;
  /** By default, what was done with the embedded words that are already glossed or known. */
  convention?: Convention;
}

const hasNoGloss = ({ gloss, morphs }: Word): boolean =>
  gloss === undefined && morphs.every((morph) => morph.gloss === undefined);

/** The words that had no gloss. A glosser divides a sentence anew only where none had one. */
function guessedWords(
  places: readonly Place[],
  given: readonly Sentence[],
  glossed: readonly Sentence[],
): Guessed[] {
  return places.flatMap((place) => {
    const { words } = given[place.sentence];
    const isAligned = words.length === glossed[place.sentence].words.length;
    const own = isAligned ? words[place.index] : { form: place.word.form, morphs: [] };
    return hasNoGloss(own) && place.word.morphs.length > 0 ? { ...place, given: own } : [];
  });
}

async function findConvention(
  places: readonly Place[],
  { glosser, tagger, native }: Models,
  options: GlossOptions,
): Promise<Convention> {
  const { corpus = [] } = options;
  const examples = [...places, ...(await tagWords(tagger, corpus, lineNamesIn(corpus), options))]
    .filter((place) => place.word.morphs.length === 1 && isEmbedded(place, native))
    .map(({ word }) => word.morphs[0])
    .filter(({ form, origin }) => origin !== 'model' || glosser.knowsMorph(form));
  return conventionOf(examples);
}

/** Gives a new embedded stem the gloss that the convention has for it. */
function follow(convention: Convention, word: Word, stem: number, confidence: number): void {
  const { alternatives, ...morph } = word.morphs[stem];
  const gloss = glossBy(convention, morph.form);
  if (gloss === undefined || gloss === morph.gloss) return;
  word.morphs[stem] = { ...morph, gloss, origin: 'model', confidence };
  word.confidence = word.morphs.reduce((product, each) => product * (each.confidence ?? 1), 1);
  delete word.alternatives;
}

/**
 * A glosser that also gives each word its language, on a line of its own, and does not split an
 * embedded word into native morphs. A mixed word keeps its native affixes.
 *
 * @example
 * const [glossed] = await withTagger(glosser, tagger).gloss([sentence]);
 * glossed.words[0].lines; // { language: { value: 'es', origin: 'model' } }
 */
export function withTagger(
  glosser: Glosser,
  tagger: Tagger,
  options: WithTaggerOptions = {},
): Glosser {
  const labels = tagger.scheme.labels.language;
  if (options.mainLanguage !== undefined && !labels.includes(options.mainLanguage)) {
    throw new GlosskitError({
      code: 'unknown-choice',
      message: `The tagger has no language "${options.mainLanguage}".`,
      remedy: "Name the glosser's language as the tagger does.",
      option: 'mainLanguage',
      candidates: labels.filter(isLanguageLabel),
    });
  }

  async function glossWith(
    glosser: Glosser,
    given: readonly Sentence[],
    task: GlossOptions = {},
  ): Promise<Sentence[]> {
    // The glosser goes first, since it settles where the words are, and knows many loans already.
    const sentences = await glosser.gloss(given, task);
    const wordAt = ({ sentence, index }: Place): Word => sentences[sentence].words[index];
    const names = lineNamesIn(sentences);
    const places = await tagWords(tagger, sentences, names, task);
    const native = options.mainLanguage ?? nativeLanguage(places, glosser);
    if (native !== undefined) {
      const models = { glosser, tagger, native };
      const divisions = await findStems(guessedWords(places, given, sentences), models, task);
      await glossAgain(sentences, divisions, glosser, task);
      const unknown = [...divisions].filter(
        ([, { morphs, stem }]) => !glosser.knowsMorph(morphs[stem].form),
      );
      const convention =
        options.convention ??
        (unknown.length > 0 ? await findConvention(places, models, task) : 'translate');
      for (const [place, { stem }] of unknown)
        follow(convention, wordAt(place), stem, sureness(place));
    }
    for (const place of places) {
      const [word, value] = [wordAt(place), place.token.language];
      if (!isGuess(place.token) || value === UNMARKED || !/[\p{L}\p{N}]/u.test(word.form)) continue;
      word.lines = { ...word.lines, [names.language]: { value, origin: 'model' } };
    }
    return sentences;
  }

  const gloss: Glosser['gloss'] = (given, task) =>
    holding(glosser, (held) => glossWith(held, given, task));
  return {
    gloss,
    glossStream: streamOf(gloss),
    held: (work) => holding(glosser, (held) => work(withTagger(held, tagger, options))),
    knowsMorph: (form) => glosser.knowsMorph(form),
    learn: glosser.learn?.bind(glosser),
    forget: glosser.forget?.bind(glosser),
    async dispose() {
      await glosser.dispose?.();
      await tagger.dispose?.();
    },
  };
}
