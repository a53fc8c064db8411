import { isGrammatical, isPunctuation, matchKey, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Sentence } from '@glosskit/igt-format';
import { byFrequency } from './frequency.js';
import { glossLanguages, type Dictionary, type DictionaryEntry } from './dictionary.js';
import { learnReplacements, respell, spellingsOf } from './spelling.js';
import type { Replacement, Spelling } from './spelling.js';
import { learnStyle, toGlosses, type GlossStyle } from './style.js';

export interface FitOptions {
  /** Applied to the dictionary's forms before any others are learnt. */
  replacements?: readonly Replacement[];
  /** Overrides what is learnt from the corpus. */
  style?: Partial<GlossStyle>;
  /** Where the sentences are a model's output: the morphs on which it was trained. */
  knowsMorph?: (form: string) => boolean;
}

export interface FittedEntry {
  source: DictionaryEntry;
  spellings: Spelling[];
  glosses: string[];
  /** The corpus's own commonest glosses for these forms, which hold for their variants too. */
  corpusGlosses: string[];
}

/** A dictionary in a corpus's spelling, gloss language and style. */
export interface FittedDictionary {
  entries: FittedEntry[];
  glossLanguage: string;
  replacements: Replacement[];
  style: GlossStyle;
  /** Its glosses that the corpus also uses, for any morph. */
  sharedGlosses: Set<string>;
  /** How often its first gloss is the corpus's, among the stems that both have. Smoothed. */
  agreement: number;
}

/** Each form in the sentences, with its gloss each time, unless that is a guess at a new morph. */
function glossesByForm(
  corpus: readonly Sentence[],
  knowsMorph?: (form: string) => boolean,
): Map<string, string[]> {
  const forms = new Map<string, string[]>();
  for (const word of corpus.flatMap((sentence) => sentence.words)) {
    const whole = {
      form: word.form.replace(/[.,;!?"”]$/, ''),
      gloss: word.gloss,
      origin: 'person',
    };
    for (const { form, gloss, origin } of word.morphs.length > 0 ? word.morphs : [whole]) {
      if (form === '' || isPunctuation(form)) continue;
      const glosses = forms.get(matchKey(form)) ?? [];
      forms.set(matchKey(form), glosses);
      if (!gloss || gloss === UNKNOWN_GLOSS) continue;
      if (origin !== 'model' || knowsMorph?.(form)) glosses.push(matchKey(gloss));
    }
  }
  return forms;
}

/** A sense's definition serves only where it has no gloss. */
function meaningsIn({ senses }: DictionaryEntry, language: string): string[] {
  return senses.flatMap(({ glosses, definitions }) => {
    const [own, defined] = [glosses, definitions].map((meanings) =>
      meanings.filter((meaning) => [language, ''].includes(meaning.language)),
    );
    return (own.length > 0 ? own : defined).map((meaning) => matchKey(meaning.text));
  });
}

interface Candidate {
  source: DictionaryEntry;
  spellings: Spelling[];
  plurals: Spelling[];
  /** The corpus's glosses for its forms, and for its plurals, the commonest first. */
  attested: string[];
  attestedPlural: string[];
}

const MOST_INHERITED = 3;

function inLanguage(
  candidates: readonly Candidate[],
  corpusGlosses: readonly string[],
  glossLanguage: string,
  chosenStyle: FitOptions['style'],
): Omit<FittedDictionary, 'replacements'> {
  const evidence = candidates.flatMap(({ source, attested }) =>
    meaningsIn(source, glossLanguage).map((meaning) => ({ meaning, glosses: attested })),
  );
  const style = { ...learnStyle(corpusGlosses, evidence), ...chosenStyle };
  const entries: FittedEntry[] = [];
  let [compared, agreed] = [0, 0];
  for (const { source, spellings, plurals, attested, attestedPlural } of candidates) {
    const meanings = meaningsIn(source, glossLanguage);
    const glosses = [...new Set(meanings.flatMap((meaning) => toGlosses(meaning, style)))];
    if (glosses.length === 0 || spellings.length === 0) continue;
    entries.push({ source, spellings, glosses, corpusGlosses: attested.slice(0, MOST_INHERITED) });
    if (plurals.length > 0) {
      const marked = glosses.map((gloss) => gloss + (style.pluralSuffix ?? ''));
      entries.push({
        source,
        spellings: plurals,
        glosses: [...new Set([...marked, ...glosses])],
        corpusGlosses: attestedPlural.slice(0, MOST_INHERITED),
      });
    }
    if (attested.some((gloss) => !isGrammatical(gloss))) {
      compared++;
      agreed += Number(attested.includes(glosses[0]));
    }
  }
  const own = new Set(entries.flatMap((entry) => entry.glosses));
  const sharedGlosses = new Set(corpusGlosses.filter((gloss) => own.has(gloss)));
  return { entries, glossLanguage, style, sharedGlosses, agreement: (agreed + 1) / (compared + 2) };
}

const MOST_LANGUAGES_TRIED = 8;

/** Adapts a dictionary to the spelling, gloss language and gloss style of a corpus. */
export function fitDictionary(
  dictionary: Dictionary,
  corpus: readonly Sentence[],
  options: FitOptions = {},
): FittedDictionary {
  const known = glossesByForm(corpus, options.knowsMorph);
  const spell = (fields: string[], type: string | undefined, rules: readonly Replacement[]) =>
    fields
      .flatMap((field, i) => spellingsOf(field, i === 0 ? type : undefined))
      .map((spelling) => ({ ...spelling, form: respell(spelling.form, rules) }))
      .filter(({ form }) => form !== '');
  const formsOf = (entry: DictionaryEntry, rules: readonly Replacement[]): Spelling[] =>
    spell([entry.headword, ...entry.variants], entry.morphType, rules);

  const given = options.replacements ?? [];
  const learnt = learnReplacements(
    dictionary.entries.flatMap((entry) => formsOf(entry, given).map(({ form }) => form)),
    new Set(known.keys()),
    (form) => known.has(form) || (options.knowsMorph?.(form) ?? false),
  );
  const replacements = [...given, ...learnt];
  const candidates = dictionary.entries.map((source): Candidate => {
    const spellings = formsOf(source, replacements);
    const plurals = spell(source.plurals, undefined, replacements).filter(
      (plural) => !spellings.some(({ form }) => form === plural.form),
    );
    const [attested, attestedPlural] = [spellings, plurals].map((list) =>
      byFrequency(list.flatMap(({ form }) => known.get(form) ?? [])),
    );
    return { source, spellings, plurals, attested, attestedPlural };
  });

  const corpusGlosses = [...new Set([...known.values()].flat())];
  const languages = glossLanguages(dictionary.entries).slice(0, MOST_LANGUAGES_TRIED);
  const fitted = (languages.length > 0 ? languages : [''])
    .map((language) => inLanguage(candidates, corpusGlosses, language, options.style))
    .reduce((best, next) => (next.sharedGlosses.size > best.sharedGlosses.size ? next : best));
  return { ...fitted, replacements };
}
