import { GlosskitError } from '@glosskit/core';
import { Counter } from '../counter.js';
import { OUTSIDE, type Sentence, type Token } from '../model.js';

/** What corpora call a word made of two languages, and a token that is in no one language. */
const MIXED = /^(?:mix|mixed|morph|amalgam)$/i;
const NO_LANGUAGE =
  /^(?:other|o|ne|name|named.?entity|ne[._-].*|univ|punct|punc|sym|emoji|num|acro|unk|unknown|undef|und|zxx|amb|ambig|ambiguous|foreign|fw)$/i;

export const isMixedLabel = (label: string): boolean => MIXED.test(label);
export const isLanguageLabel = (label: string): boolean =>
  !MIXED.test(label) && !NO_LANGUAGE.test(label);

/** Which of a corpus's labels are languages. */
export class Languages {
  readonly names: string[];
  /** The language with the most tokens. */
  readonly main?: string;
  readonly hasCodeClasses: boolean;
  private readonly counted: Set<string>;
  private readonly mixed: Set<string>;

  /** Without `named`, every label is a language but those that usually mean something else. */
  constructor(sentences: readonly Sentence[], named?: readonly string[]) {
    const counts = new Counter<string>();
    for (const { tokens } of sentences)
      for (const token of tokens)
        if (token.language !== undefined) counts.add(token.language, Number(isCountable(token)));
    const labels = counts.ranked();
    const isCompound = (label: string): boolean => {
      const parts = label.split(/[-+&/]/);
      return parts.length > 1 && parts.every((part) => counts.has(part));
    };
    this.mixed = new Set(labels.filter((label) => isMixedLabel(label) || isCompound(label)));
    if (named && labels.length > 0 && !named.some((language) => counts.has(language))) {
      throw new GlosskitError({
        code: 'unknown-choice',
        message: `No token has the label ${named.join(' or ')}.`,
        remedy: 'Name the languages as the text does.',
        option: 'languages',
        candidates: labels,
      });
    }
    const isLanguage = (label: string) =>
      isLanguageLabel(label) && !this.mixed.has(label) && counts.get(label) !== 0;
    this.names = named ? [...new Set(named)] : labels.filter(isLanguage);
    this.counted = new Set(this.names);
    this.main = labels.find((label) => this.counted.has(label));
    this.hasCodeClasses = sentences.some(({ tokens }) =>
      tokens.some(({ codeClass = OUTSIDE }) => codeClass !== OUTSIDE),
    );
  }

  /** Undefined for a token that is passed over. */
  of(token: Token): string | undefined {
    const { language } = token;
    return language !== undefined && this.counted.has(language) && isCountable(token)
      ? language
      : undefined;
  }

  isMixed({ language }: Token): boolean {
    return language !== undefined && this.mixed.has(language);
  }
}

/** Names and punctuation are of no language, whatever their label. */
const isCountable = ({ form, entity = OUTSIDE }: Token): boolean =>
  entity === OUTSIDE && /[\p{L}\p{N}]/u.test(form);
