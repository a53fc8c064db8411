import type { Languages, Sentence } from '../model.js';
import { ambiguous, notInFile, withoutBlanks } from '../shared/choices.js';
import { NOTE, type FlexWord, type Item } from './items.js';

export interface LanguageOptions {
  /** The code of the writing system in which words are read, such as `apy` or `apy-fonipa`. */
  writingSystem?: string;
  glossLanguage?: string;
  translationLanguage?: string;
}

export interface FileLanguages extends Required<LanguageOptions> {
  /** Of parts of speech. */
  categoryLanguage: string;
}

export interface LanguageChoice {
  languages: FileLanguages;
  /** Those that the file shows or the caller gave. The others are only fallbacks. */
  known: Languages;
  skipped: string[];
}

/** BCP 47's code for "undetermined". */
const UNKNOWN = 'und';

type Usage = [language: string, count: number][];
const codes = (used: Usage): string[] => used.map(([language]) => language);

/** Counts guesses apart, so that adding some cannot change what is chosen. */
class Counter {
  private readonly people = new Map<string, number>();
  private readonly guesses = new Map<string, number>();

  add({ lang, text, isGuess }: Item): void {
    const counts = isGuess ? this.guesses : this.people;
    if (text) counts.set(lang, (counts.get(lang) ?? 0) + 1);
  }

  /** Commonest first. */
  get usage(): Usage {
    return [...(this.people.size > 0 ? this.people : this.guesses)].sort((a, b) => b[1] - a[1]);
  }

  get offered(): string[] {
    return [...new Set([...codes(this.usage), ...this.guesses.keys()])];
  }
}

/** Among languages that a file has, English wins unless another has over twice as much. */
function englishIn(used: Usage): string | undefined {
  return used.find(([lang, count]) => /^eng?(-|$)/.test(lang) && count * 2 >= used[0][1])?.[0];
}

function given(
  options: LanguageOptions,
  option: keyof LanguageOptions,
  offered: string[],
): string | undefined {
  const name = options[option];
  if (name === undefined || offered.length === 0 || offered.includes(name)) return name;
  throw notInFile(name, option, offered);
}

/** The languages that sentences are said to be in, field by field. */
export function languagesOf(sentences: readonly Sentence[]): Languages {
  const first = (field: keyof Languages): string | undefined =>
    sentences.find(({ languages }) => languages?.[field])?.languages?.[field];
  return {
    text: first('text'),
    gloss: first('gloss'),
    translation: first('translation'),
    category: first('category'),
  };
}

/** Sees a file's phrases and its different words go by, and chooses the languages to read. */
export class LanguageSurvey {
  private readonly spellings = new Counter();
  private readonly morphGlosses = new Counter();
  private readonly wordGlosses = new Counter();
  private readonly categories = new Counter();
  private readonly translations = new Counter();
  /** Our notes are in the gloss language with which they were written. */
  private readonly notes = new Counter();
  readonly declaredForAnalysis = new Set<string>();

  addPhrase(items: readonly Item[], words: readonly FlexWord[]): void {
    this.addItems(items, this.translations);
    for (const word of words) {
      this.addItems(word.items, this.wordGlosses);
      for (const morph of word.morphs) this.addItems(morph.items, this.morphGlosses, false);
    }
  }

  /** `meant` are the languages of what is to be written, for what the file does not show. */
  choose(options: LanguageOptions, meant: Languages = {}, isFinal = true): LanguageChoice {
    const { spellings, translations, declaredForAnalysis } = this;
    const asked = (option: keyof LanguageOptions, offered: string[]): string | undefined =>
      given(options, option, isFinal ? offered : []);
    const glosses = this.morphGlosses.usage.length > 0 ? this.morphGlosses : this.wordGlosses;
    const text = asked('writingSystem', spellings.offered) ?? codes(spellings.usage).at(0);
    const offered = glosses.usage.length > 0 ? [...glosses.offered, ...declaredForAnalysis] : [];
    const gloss = asked('glossLanguage', offered) ?? this.glossLanguage(glosses, isFinal);
    const translated = codes(translations.usage);
    const translation =
      asked('translationLanguage', translated) ??
      translated.find((language) => language === (gloss ?? meant.gloss)) ??
      englishIn(translations.usage) ??
      translated.at(0);
    const glossLanguage =
      gloss ?? meant.gloss ?? translation ?? [...declaredForAnalysis, UNKNOWN][0];
    const categories = codes(this.categories.usage);
    const languages = {
      writingSystem: text ?? meant.text ?? UNKNOWN,
      glossLanguage,
      translationLanguage: translation ?? meant.translation ?? glossLanguage,
      categoryLanguage: categories.includes(glossLanguage)
        ? glossLanguage
        : (categories.at(0) ?? meant.category ?? glossLanguage),
    };
    const category =
      languages.categoryLanguage === glossLanguage ? undefined : languages.categoryLanguage;
    const known = Object.entries(withoutBlanks({ text, gloss, translation, category }));
    return {
      languages,
      known: Object.fromEntries(known.filter(([, code]) => code !== UNKNOWN)),
      skipped: translations.usage.flatMap(([language, count]) =>
        language === translation ? [] : `translations in ${language}: ${count}`,
      ),
    };
  }

  private addItems(items: readonly Item[], glosses: Counter, hasSpelling = true): void {
    for (const item of items) {
      const { type } = item;
      if (type === 'gls') glosses.add(item);
      else if (type === 'txt' && hasSpelling) this.spellings.add(item);
      else if (type === 'msa' || type === 'pos') this.categories.add(item);
      else if (type === NOTE) this.notes.add(item);
    }
  }

  private glossLanguage(glosses: Counter, isFinal: boolean): string | undefined {
    const used = glosses.usage;
    const rivals = used.filter(([, count]) => count >= used[0][1] * 0.9);
    const noted = codes(this.notes.usage).find((code) => glosses.offered.includes(code));
    const chosen = noted ?? englishIn(used);
    if (chosen !== undefined || rivals.length < 2 || !isFinal) return chosen ?? codes(used).at(0);
    throw ambiguous('language of glosses to use', 'glossLanguage', codes(rivals));
  }
}

/** The languages of a new file. */
export function languagesFor(
  sentences: readonly Sentence[],
  options: LanguageOptions,
): FileLanguages {
  const meant = languagesOf(sentences);
  const gloss = meant.gloss ?? meant.translation;
  return new LanguageSurvey().choose(options, { ...meant, gloss }).languages;
}
