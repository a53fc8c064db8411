import { GlosskitError } from '@glosskit/core';
import { matchKey, type Sentence } from '@glosskit/igt-format';
import { segmenter } from '@glosskit/igt-format/glossing';
import type { Encoding } from './dataset.js';
import type { Language } from './prompt.js';

export interface KnownLanguage extends Language {
  morphs: ReadonlySet<string>;
  words: ReadonlySet<string>;
  segment: (sentence: Sentence) => Sentence;
}

export function knownLanguages({ languages }: Encoding): KnownLanguage[] {
  return languages.map(({ morphs, segmentations, ...language }) => ({
    ...language,
    morphs: new Set(morphs),
    words: new Set(segmentations.known.map(([word]) => word)),
    segment: segmenter(segmentations),
  }));
}

export function findLanguage(
  languages: readonly KnownLanguage[],
  name: string | undefined,
): KnownLanguage | undefined {
  return languages.find((language) => language.name.toLowerCase() === name?.toLowerCase());
}

export function requireLanguage(languages: readonly KnownLanguage[], name: string): KnownLanguage {
  const language = findLanguage(languages, name);
  if (language) return language;
  throw new GlosskitError({
    code: 'unknown-language',
    message: `The model was not trained on "${name}".`,
    remedy: 'Choose one that it was trained on.',
    option: 'language',
    candidates: languages.map((each) => each.name),
  });
}

/** The language whose training data has the most of a text's morphs, or unsegmented words. */
export function recogniseLanguage(
  languages: readonly KnownLanguage[],
  sentences: readonly Sentence[],
): KnownLanguage {
  const hits = languages.map(() => 0);
  for (const { form, morphs } of sentences.flatMap(({ words }) => words)) {
    languages.forEach((language, i) => {
      if (morphs.length === 0) hits[i] += Number(language.words.has(matchKey(form).toLowerCase()));
      for (const morph of morphs) hits[i] += Number(language.morphs.has(matchKey(morph.form)));
    });
  }
  return languages[hits.indexOf(Math.max(...hits))];
}
