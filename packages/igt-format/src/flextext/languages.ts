import { ambiguous, notInFile, tally } from '../shared/choices.js';
import { childNamed, childrenNamed, type XmlElement } from '../xml/index.js';
import { itemsOf, languageOf, morphsOf, phrasesOf, textOf, wordsOf } from './items.js';

export interface Languages {
  /** The code of the writing system in which words are read, such as `apy` or `apy-fonipa`. */
  writingSystem: string;
  glossLanguage: string;
  translationLanguage: string;
}

type Usage = [language: string, count: number][];

function usage(parents: readonly XmlElement[], type: string): Usage {
  return tally(parents.flatMap((parent) => itemsOf(parent, type).filter(textOf).map(languageOf)));
}

const codes = (used: Usage): string[] => used.map(([language]) => language);

/** English wins unless another language has over twice as much. */
function englishIn(used: Usage): string | undefined {
  return used.find(
    ([language, count]) => /^eng?(-|$)/.test(language) && count * 2 >= used[0][1],
  )?.[0];
}

function chooseGlossLanguage(used: Usage): string | undefined {
  const rivals = used.filter(([, count]) => count >= used[0][1] * 0.9);
  const chosen = englishIn(used);
  if (chosen !== undefined || rivals.length < 2) return chosen ?? codes(used).at(0);
  throw ambiguous('language of glosses to use', 'glossLanguage', codes(rivals));
}

export function chooseLanguages(
  texts: readonly XmlElement[],
  options: Partial<Languages>,
): { languages: Languages; skipped: string[] } {
  const phrases = texts.flatMap(phrasesOf);
  const words = phrases.flatMap(wordsOf);
  const declared = texts.flatMap((text) =>
    childrenNamed(childNamed(text, 'languages'), 'language'),
  );
  const analysis = declared.filter(({ attributes }) => attributes.vernacular !== 'true');
  const spellings = usage([...words, ...phrases], 'txt');
  const morphGlosses = usage(words.flatMap(morphsOf), 'gls');
  const glosses = morphGlosses.length > 0 ? morphGlosses : usage(words, 'gls');
  const translations = usage(phrases, 'gls');

  const given = (option: keyof Languages, offered: string[]): string | undefined => {
    const name = options[option];
    if (name === undefined || offered.length === 0 || offered.includes(name)) return name;
    throw notInFile(name, option, offered);
  };
  const writingSystem = given('writingSystem', codes(spellings)) ?? codes(spellings).at(0) ?? 'und';
  const glossLanguage =
    given(
      'glossLanguage',
      glosses.length > 0 ? [...codes(glosses), ...analysis.map(languageOf)] : [],
    ) ??
    chooseGlossLanguage(glosses) ??
    englishIn(translations) ??
    [...codes(translations), ...analysis.map(languageOf), 'en'][0];
  const translationLanguage =
    given('translationLanguage', codes(translations)) ??
    codes(translations).find((language) => language === glossLanguage) ??
    codes(translations).at(0) ??
    glossLanguage;

  const others = (what: string, used: Usage, chosen: string): string[] =>
    used.flatMap(([language, count]) =>
      language === chosen ? [] : `${what} in ${language}: ${count}`,
    );
  return {
    languages: { writingSystem, glossLanguage, translationLanguage },
    skipped: [
      ...others('spellings', spellings, writingSystem),
      ...others('glosses', glosses, glossLanguage),
      ...others('translations', translations, translationLanguage),
    ],
  };
}
