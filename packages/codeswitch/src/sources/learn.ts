import { GlosskitError, type Pause } from '@glosskit/core';
import { Counter } from '../counter.js';
import { sum } from '../features/feature.js';
import { fold, standardise } from '../features/spelling.js';
import { NAME } from '../model.js';
import { learnAffixes } from './affixes.js';
import { expectLanguages, type Link } from './chain.js';
import { MIXED, OTHER, SourceLabeller, type Sources } from './labeller.js';
import { BREAK, readSource, type Reading } from './reading.js';
import {
  sampleOf,
  UNLISTED,
  WordModel,
  type LanguageProfile,
  type WordCounts,
} from './word-model.js';

const CLEANING_ROUNDS = 4;
/** Short n-grams cannot memorise the words that are in question. */
const CLEANING_ORDER = 3;
const CLEANING_STICKINESS = 0.85;
const ADAPTING_ROUNDS = 3;
/** Added to each language's tokens in the mixed text, so that a short text rules none out. */
const EXPECTED_TOKENS = 100;
/** How much of a language's own text is expected to be in that language. */
const OWN_SHARE = 0.85;
/** A word is taken for a language's once this share of its tokens are. */
const LEAST_SHARE = 0.2;

function sorted(counter: Counter<string>): WordCounts {
  const words = [...counter.keys()].sort();
  return { words, counts: words.map((word) => Math.round(counter.get(word) ?? 0)) };
}

/** Shares the tokens of one language's text among all the languages, by spelling and context. */
async function shareOut(
  { words, lines }: Reading,
  own: number,
  model: WordModel,
  counters: readonly Counter<string>[],
  pause: Pause,
): Promise<void> {
  const { length } = counters;
  const shares = counters.map((_, at) => (at === own ? OWN_SHARE : (1 - OWN_SHARE) / (length - 1)));
  const likelihoods: number[][] = [];
  const tallies = new Float64Array(words.length * length);
  for (const [index, line] of lines.entries()) {
    if (index % 200 === 0) await pause();
    const links: (Link & { id: number })[] = [];
    line.forEach((id, at) => {
      if (id === BREAK) return;
      if (!likelihoods[id]) {
        const spellings = model.spellings(words[id]);
        likelihoods[id] = model.likelihoods(words[id], spellings);
        // That the text has the word is no evidence, since it has them all.
        likelihoods[id][own] = spellings[own] * UNLISTED;
      }
      links.push({ id, likelihoods: likelihoods[id], followsPunctuation: line[at - 1] === BREAK });
    });
    expectLanguages(links, shares, CLEANING_STICKINESS).forEach((expected, at) => {
      const weights = expected.map((share, language) => share * links[at].likelihoods[language]);
      const total = sum(weights);
      weights.forEach(
        (weight, language) => (tallies[links[at].id * length + language] += weight / total),
      );
    });
  }
  words.forEach((word, id) => {
    const tally = [...tallies.subarray(id * length, (id + 1) * length)];
    const total = sum(tally);
    if (total === 0) counters[own].add(word, 0);
    tally.forEach((count, language) => {
      if (count > LEAST_SHARE * total) counters[language].add(word, count);
    });
  });
}

/**
 * Counts each language's words. A text in one language of a bilingual community quotes and borrows
 * the other, so words are counted for the language that they turn out to be in.
 */
async function countWords(readings: readonly Reading[], pause: Pause): Promise<Counter<string>[]> {
  let counters = readings.map(({ words }) => new Counter(words.map((word) => [word, 0])));
  const rounds = readings.some(({ lines }) => lines.length > 0) ? CLEANING_ROUNDS : 0;
  for (let round = 0; round < rounds; round++) {
    // Without counts, by which a text would claim every word that it has.
    const model = new WordModel(
      counters.map((counter) => {
        const { words, counts } = sorted(counter);
        return { language: '', words, counts: counts.fill(0) };
      }),
      CLEANING_ORDER,
    );
    counters = readings.map(() => new Counter<string>());
    for (const [own, reading] of readings.entries())
      await shareOut(reading, own, model, counters, pause);
  }
  return counters;
}

/** Moves the sources towards mixed text with no labels: its shares of languages, and its words. */
async function adapt(
  sources: Sources,
  counters: readonly Counter<string>[],
  sentences: readonly (readonly string[])[],
  pause: Pause,
): Promise<void> {
  const labeller = new SourceLabeller(sources);
  const tokens = counters.map(() => EXPECTED_TOKENS);
  for (const forms of sentences) {
    await pause();
    labeller.label(forms).forEach((row, at) => {
      counters.forEach((counter, language) => {
        tokens[language] += row[language];
        if (row[language] > 0.5) counter.add(fold(standardise(forms[at])), row[language]);
      });
    });
  }
  sources.shares = tokens.map((count) => count / sum(tokens));
  sources.profiles = sources.profiles.map((profile, at) => ({
    ...profile,
    ...sorted(counters[at]),
  }));
}

function refuse(message: string, remedy: string): never {
  throw new GlosskitError({ code: 'invalid-languages', message, remedy });
}

/** Learns languages from a text or word list of each, and adapts to `mixed` sentences. */
export async function learnSources(
  texts: Readonly<Record<string, string>>,
  mixed: readonly (readonly string[])[],
  pause: Pause,
): Promise<Sources> {
  const languages = Object.keys(texts);
  if (languages.length < 2)
    refuse('There is a text for only one language.', 'Give a text or word list for two or more.');
  const readings: Reading[] = [];
  for (const language of languages) {
    if ([MIXED, NAME, OTHER].includes(language) || !/^[^\s/|,@=]+$/.test(language))
      refuse(`"${language}" cannot name a language.`, 'Use a code such as gn or es.');
    const reading = await readSource(texts[language], pause);
    if (reading.words.length === 0)
      refuse(`The text for ${language} has no words.`, 'Give a plain text or word list.');
    readings.push(reading);
  }
  const counters = await countWords(readings, pause);
  const profiles = counters.map((counter, at): LanguageProfile => {
    const own = sorted(counter);
    return { language: languages[at], ...own, affixes: learnAffixes(sampleOf(own.words), counter) };
  });
  const names = new Counter<string>();
  for (const reading of readings) reading.names.forEach((count, name) => names.add(name, count));
  const sources = {
    profiles,
    names: sorted(names),
    shares: languages.map(() => 1 / languages.length),
  };
  for (let round = 0; round < ADAPTING_ROUNDS && mixed.length > 0; round++)
    await adapt(
      sources,
      counters.map((own) => new Counter(own)),
      mixed,
      pause,
    );
  return sources;
}
