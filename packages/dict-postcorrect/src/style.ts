import { byFrequency } from './frequency.js';

/** How a corpus writes its glosses. */
export interface GlossStyle {
  /** What stands between the words of one gloss. */
  joiner: string;
  /** Words that the corpus leaves out before a single word, as `be` in `be long`. */
  droppedWords: readonly string[];
  /** What marks a stem as plural, as `.PL` in `go.PL`. */
  pluralSuffix?: string;
  /** Whether a gloss's first capital is dropped, for a dictionary that gives each one a capital. */
  lowerCase?: boolean;
  /** Whether `$pl` stays so, instead of becoming `PL`. */
  keepsDollars?: boolean;
}

/** English definitions start with these, and glosses do not, however long they are. */
const PARTICLES = ['to', 'a', 'an', 'the'];
/** Leipzig rule 4. */
const DEFAULT_STYLE: GlossStyle = { joiner: '.', droppedWords: [...PARTICLES, 'be'] };

/** A longer phrase explains a word instead of glossing it. */
const MOST_WORDS = 5;
const ASIDE = /\([^()]*\)|\[[^[\]]*\]/g;

/** Splits `be able to; attain (a goal)` into its phrases, each a list of words. */
export function phrasesOf(meaning: string): string[][] {
  const withoutAsides = meaning.replace(ASIDE, ' ').replace(ASIDE, ' ');
  return (/[\p{L}\p{N}]/u.test(withoutAsides) ? withoutAsides : meaning)
    .split(/[;,]|\s\/\s|\.\s/)
    .map((phrase) => phrase.replace(/["“”«»()[\]]|^\s*['‘](.*)['’]\s*$/g, '$1').trim())
    .map((phrase) => phrase.replace(/(?<=[\p{L}\p{M}])[.!?]$/u, ''))
    .map((phrase) => phrase.split(/[\s_=~<>-]+/).filter(Boolean))
    .filter((words) => words.length <= MOST_WORDS && /[\p{L}\p{N}]/u.test(words.join('')));
}

/** Turns a definition into glosses: `be able to; attain` gives `be.able.to` and `attain`. */
export function toGlosses(meaning: string, style: Partial<GlossStyle> = {}): string[] {
  const { joiner, droppedWords, lowerCase, keepsDollars } = { ...DEFAULT_STYLE, ...style };
  const isDropped = (words: string[]): boolean =>
    droppedWords.includes(words[0].toLowerCase()) &&
    (words.length === 2 || (words.length > 2 && PARTICLES.includes(words[0])));
  const glosses = phrasesOf(meaning).map((phrase) => {
    let words = phrase;
    if (lowerCase && isCapitalised(words[0])) words = words.with(0, words[0].toLowerCase());
    while (isDropped(words)) words = words.slice(1);
    const gloss = words.join(joiner);
    return keepsDollars ? gloss : gloss.replace(/\$(\w.*)/, (_, label: string) => upper(label));
  });
  return [...new Set(glosses)];
}

const upper = (label: string): string => label.replaceAll('$', '').toUpperCase();
const isCapitalised = (word: string): boolean => /^\p{Lu}\p{M}*\p{Ll}/u.test(word);

const commonest = (items: readonly string[]): string | undefined => byFrequency(items).at(0);

/** A meaning in the dictionary, with the glosses that the corpus gives the same form. */
export interface StyleEvidence {
  meaning: string;
  glosses: readonly string[];
}

function learnDroppedWords(
  corpusGlosses: readonly string[],
  evidence: readonly StyleEvidence[],
  joiner: string,
): string[] {
  const votes = new Map(DEFAULT_STYLE.droppedWords.map((word) => [word, 2]));
  const vote = (word: string, weight: number): unknown =>
    votes.set(word, (votes.get(word) ?? 0) + weight);
  for (const words of corpusGlosses.map((gloss) => gloss.split(joiner))) {
    if (words.length === 2 && /^\p{Ll}/u.test(words[1]) && !PARTICLES.includes(words[0]))
      vote(words[0], -1);
  }
  for (const { meaning, glosses } of evidence) {
    for (const words of glosses.length > 0 ? phrasesOf(meaning) : []) {
      if (words.length === 2 && glosses.includes(words[1])) vote(words[0].toLowerCase(), 1);
    }
  }
  return [...votes].filter(([, count]) => count >= 2).map(([word]) => word);
}

export function learnStyle(
  corpusGlosses: readonly string[],
  evidence: readonly StyleEvidence[],
): GlossStyle {
  const found = (pattern: RegExp): string[] =>
    corpusGlosses.flatMap((gloss) => pattern.exec(gloss)?.[1] ?? []);
  const mostlyCapitalised = (texts: readonly string[]): boolean =>
    texts.filter(isCapitalised).length > texts.filter((text) => /^\p{Ll}/u.test(text)).length;
  const joiner = commonest(found(/^\p{L}\p{Ll}+([._ ])\p{Ll}{2}/u)) ?? DEFAULT_STYLE.joiner;
  return {
    joiner,
    droppedWords: learnDroppedWords(corpusGlosses, evidence, joiner),
    pluralSuffix: commonest(found(/^\p{Ll}.*\p{Ll}([._:\\](?:PL|pl))$/u)),
    lowerCase:
      mostlyCapitalised(evidence.map(({ meaning }) => meaning)) &&
      !mostlyCapitalised(corpusGlosses),
    keepsDollars: corpusGlosses.some((gloss) => /\$\w/.test(gloss)),
  };
}
