import { matchKey, type Morph, type Sentence } from '@glosskit/igt-format';
import { distance } from 'fastest-levenshtein';
import { morphTypes } from '../attachment.js';
import { entryIn, Tally } from '../tally.js';
import { isTelling, morphsOf, ownPassages, type Passage, type Place, type Text } from '../texts.js';

export interface Sense {
  gloss: string;
  /** Parts of speech, the commonest first. */
  categories: string[];
  frequency: number;
  /** A short sentence that has this sense, with a translation if any has. */
  example: Place & Pick<Sentence, 'text' | 'translation'>;
}

export interface LexiconEntry {
  /** Without boundary marks. */
  form: string;
  /** `stem`, `prefix`, `suffix`, `infix`, `proclitic`, `enclitic`, or the source's own type. */
  type: string;
  /** The entry's other forms, the commonest first. */
  allomorphs: string[];
  frequency: number;
  /** The commonest first. */
  senses: Sense[];
}

interface Use {
  morph: Morph;
  gloss: string;
  passage: Passage;
  word: number;
  index: number;
}

interface Draft {
  type: string;
  /** The headword of the lexicon to which the source links the morph. */
  headword?: string;
  uses: Use[];
}

function draftsOf(texts: readonly Text[]): Draft[] {
  const drafts = new Map<string, Draft>();
  for (const passage of ownPassages(texts)) {
    if (passage.sentence.ungrammatical) continue;
    passage.sentence.words.forEach((whole, word) => {
      const morphs = morphsOf(whole);
      const types = morphTypes(morphs);
      morphs.forEach((morph, index) => {
        const { form, gloss, lexeme } = morph;
        if (!form || !isTelling(form, gloss)) return;
        const headword = lexeme?.citationForm?.replace(/^[-=~*]|[-=~]$/g, '') || undefined;
        const type = types[index];
        const key = matchKey([headword ?? form, type, lexeme?.homograph].join('\0'));
        const draft = entryIn(drafts, key, () => ({ type, headword, uses: [] }));
        draft.uses.push({ morph, gloss, passage, word, index });
      });
    });
  }
  return [...drafts.values()].sort((a, b) => b.uses.length - a.uses.length);
}

const spellingOf = ({ uses }: Draft): string => matchKey(uses[0].morph.form).toLowerCase();
const glossesOf = ({ uses }: Draft): string[] =>
  commonest(uses.map((use) => use.gloss)).map(matchKey);

/** Comparing forms is quadratic, so a form is compared with only the commonest of its gloss. */
const MOST_HOSTS = 20;

/**
 * Joins a form to a commoner one that has its type, its main sense, all its other senses and at least
 * half its letters.
 */
function withAllomorphsJoined(drafts: readonly Draft[]): Draft[] {
  const hosts = new Map<string, { draft: Draft; glosses: string[] }[]>();
  return drafts.filter((draft) => {
    const [spelling, glosses] = [spellingOf(draft), glossesOf(draft)];
    const alike = entryIn(hosts, `${draft.type}\0${glosses[0]}`, () => []);
    const host = alike.slice(0, draft.headword ? 0 : MOST_HOSTS).find((other) => {
      const known = spellingOf(other.draft);
      const isNear = distance(spelling, known) * 2 <= Math.max(spelling.length, known.length);
      return isNear && glosses.every((gloss) => other.glosses.includes(gloss));
    });
    if (host) for (const use of draft.uses) host.draft.uses.push(use);
    else alike.push({ draft, glosses });
    return !host;
  });
}

/** The distinct values as first spelt, the commonest first. */
function commonest(values: readonly (string | undefined)[]): string[] {
  const spellings = new Map<string, string>();
  const tally = new Tally();
  for (const value of values) {
    if (value) tally.add(entryIn(spellings, matchKey(value), () => value));
  }
  return tally.ranked().map(([value]) => value);
}

const IDEAL_WORDS = 4;

function senseOf(uses: readonly Use[]): Sense {
  const awkwardness = ({ passage: { sentence } }: Use): number =>
    Math.abs(sentence.words.length - IDEAL_WORDS) + (sentence.translation ? 0 : 1e6);
  const best = uses.reduce((a, b) => (awkwardness(b) < awkwardness(a) ? b : a));
  const { place, sentence } = best.passage;
  const { text, translation } = sentence;
  return {
    gloss: uses[0].gloss,
    categories: commonest(uses.map(({ morph }) => morph.partOfSpeech ?? morph.lexeme?.category)),
    frequency: uses.length,
    example: { ...place, word: best.word, morph: best.index, text, translation },
  };
}

function entryOf({ type, headword, uses }: Draft): LexiconEntry {
  const bySense = new Map<string, Use[]>();
  for (const use of uses) entryIn(bySense, matchKey(use.gloss), () => []).push(use);
  const forms = commonest(uses.map(({ morph }) => morph.form));
  const form = headword ?? forms[0];
  const folded = (text: string): string => matchKey(text).toLowerCase();
  return {
    form,
    type,
    allomorphs: forms.filter((other) => folded(other) !== folded(form)),
    frequency: uses.length,
    senses: [...bySense.values()].map(senseOf).sort((a, b) => b.frequency - a.frequency),
  };
}

/** Lists the morphs that people have glossed, in alphabetical order. */
export function buildLexicon(texts: readonly Text[]): LexiconEntry[] {
  const { compare } = new Intl.Collator('en');
  return withAllomorphsJoined(draftsOf(texts))
    .map(entryOf)
    .sort((a, b) => compare(a.form, b.form) || b.frequency - a.frequency);
}
