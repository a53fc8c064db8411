import { GlosskitError, type Problem } from '@glosskit/core';
import { byFrequency } from './frequency.js';

/** A gloss or definition, as the dictionary writes it. */
export interface Meaning {
  text: string;
  /** The file's own name for the language, such as `en` or `Eng`. Empty if it gives none. */
  language: string;
  /** The name of the line that would hold it in a text: a marker, a column or `gls-es`. */
  field?: string;
  /** A semicolon in it is part of the gloss, as in FLEx, and does not start another. */
  isWhole?: boolean;
}

export interface Sense {
  glosses: Meaning[];
  definitions: Meaning[];
  /** The glosses that a choice of language set aside. */
  otherGlosses?: Meaning[];
  /** The part of speech, as written. */
  category?: string;
}

export type MeaningKind = 'glosses' | 'definitions';

export interface DictionaryEntry {
  /** As written. Empty where the entry has no form. */
  headword: string;
  /** Variants, allomorphs and citation forms, as written. */
  variants: string[];
  plurals: string[];
  /** Subsenses follow their sense. A variant entry shares the senses of its main entry. */
  senses: Sense[];
  /** `stem`, `prefix`, `enclitic` and so on. */
  morphType?: string;
  homograph?: string;
  /** The headword under which a subentry stands. */
  parent?: string;
  line?: number;
}

export interface Dictionary {
  entries: DictionaryEntry[];
  problems: Problem[];
}

export interface ReadOptions {
  /** Keeps this language's meanings alone. By default, the corpus decides when it is fitted. */
  glossLanguage?: string;
  /** The CSV column (a name, or a number from 1) or SFM marker that holds headwords. */
  formField?: string;
  /** The column or marker that holds glosses. */
  glossField?: string;
  /** The columns or markers that hold variants and allomorphs. */
  variantFields?: readonly string[];
}

export const DICTIONARY_LIMITS = { fieldCharacters: 10_000 } as const;

export function newEntry(headword: string, line: number): DictionaryEntry {
  return { headword, variants: [], plurals: [], senses: [], line };
}

/** Puts a field on one line, and refuses one that is too long to be a form or a meaning. */
export function fieldText(text: string, line: number): string {
  if (text.length > DICTIONARY_LIMITS.fieldCharacters) {
    throw new GlosskitError({
      code: 'too-large',
      message: `A field is longer than the limit of ${DICTIONARY_LIMITS.fieldCharacters} characters.`,
      remedy: 'Shorten it, or close any quotation mark that is left open.',
      line,
    });
  }
  return text.replace(/\s+/g, ' ').trim();
}

const meaningsOf = (sense: Sense): Meaning[] => [...sense.glosses, ...sense.definitions];

/** The languages of the meanings, the one that covers most senses first. */
export function glossLanguages(entries: readonly DictionaryEntry[]): string[] {
  const senses = entries.flatMap((entry) => entry.senses);
  return byFrequency(
    senses.flatMap((sense) => [...new Set(meaningsOf(sense).map(({ language }) => language))]),
  );
}

/** Gives `en`, `Eng` and `English` the same name. */
function languageName(tag: string): string {
  try {
    return (new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag).toLowerCase();
  } catch {
    return tag.toLowerCase();
  }
}

function keepLanguage(entries: DictionaryEntry[], wanted: string): DictionaryEntry[] {
  const present = glossLanguages(entries);
  const kept = new Set(present.filter((tag) => languageName(tag) === languageName(wanted)));
  if (kept.size === 0) {
    const named = present.filter(Boolean);
    throw new GlosskitError({
      code: 'unknown-gloss-language',
      message: `The dictionary has no glosses marked as "${wanted}".`,
      remedy: named.length > 0 ? `Choose one of ${named.join(', ')}.` : 'Do not name a language.',
    });
  }
  const only = (meanings: Meaning[]): Meaning[] => meanings.filter((m) => kept.has(m.language));
  return entries.map((entry) => ({
    ...entry,
    senses: entry.senses.map((sense) => ({
      ...sense,
      otherGlosses: sense.glosses.filter(({ language }) => !kept.has(language)),
      glosses: only(sense.glosses),
      definitions: only(sense.definitions),
    })),
  }));
}

const hasMeaning = (entry: DictionaryEntry): boolean =>
  entry.senses.some((sense) => meaningsOf(sense).length > 0);

/** The last step of every reader: applies the choice of language, and reports what cannot be used. */
export function finishDictionary(read: DictionaryEntry[], options: ReadOptions): Dictionary {
  if (!read.some((entry) => entry.headword !== '' && hasMeaning(entry))) {
    throw new GlosskitError({
      code: 'empty-dictionary',
      message: 'No entry in this dictionary has both a form and a meaning.',
      remedy: 'Check the file, or name the field that holds the meanings.',
      option: 'glossField',
    });
  }
  const entries = options.glossLanguage ? keepLanguage(read, options.glossLanguage) : read;
  const problems: Problem[] = [];
  const report = (part: string, lacking: DictionaryEntry[]): void => {
    if (lacking.length === 0) return;
    problems.push({
      code: `entry-without-${part}`,
      message: `Entries without a ${part} are not used: ${lacking.length} of ${entries.length}, starting here.`,
      remedy: `Add the ${part}s to use them.`,
      line: lacking[0].line,
    });
  };
  const formless = entries.filter((entry) => entry.headword === '');
  const meaningless = entries.filter((entry) => !hasMeaning(entry));
  report('form', formless);
  report('meaning', meaningless);
  return { entries, problems };
}
