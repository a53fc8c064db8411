import { sum, zeros } from '../features/feature.js';
import { findWord } from '../features/sorted-words.js';
import { wordAt, Word } from '../features/words.js';
import { cachedByForm } from '../word-cache.js';
import { NAME } from '../model.js';
import { expectLanguages, type Link } from './chain.js';
import { totalOf, WordModel, type LanguageProfile, type WordCounts } from './word-model.js';

/** The labels of a mixed word, a name, and anything that is not a word. */
export const [MIXED, OTHER] = ['mix', 'other'];

/** What a model keeps of the texts and word lists of its languages. */
export interface Sources {
  profiles: LanguageProfile[];
  /** The words that those capitalise where no sentence starts. */
  names: WordCounts;
  /** How common each language is expected to be. */
  shares: number[];
}

export const labelsOf = ({ profiles }: Sources): string[] => [
  ...profiles.map(({ language }) => language),
  ...[MIXED, NAME, OTHER],
];

const STICKINESS = 0.75;
const MIXED_SHARE = 0.03;
/** The odds that a word is a name: in lower case, capitalised, and where case says nothing. */
const NAME_ODDS = { lower: 0.0003, capital: 3, unknown: 0.03 };
/** Keeps the few names of a short text from seeming common. */
const UNSEEN_NAMES = 1000;

interface Evidence {
  word: Word;
  own: number[];
  mixed: number[];
  name: number;
}

const isWord = ({ isWritten, form }: Word): boolean => isWritten && !form.startsWith('#');

/** Labels text from the sources alone: by each word's spelling and frequency, and its neighbours. */
export class SourceLabeller {
  private readonly describe: (form: string) => Evidence;

  constructor(private readonly sources: Sources) {
    const { profiles, names } = sources;
    const model = new WordModel(profiles);
    const nameTokens = totalOf(names) + UNSEEN_NAMES;
    this.describe = cachedByForm((form) => {
      const word = new Word(form);
      if (!isWord(word)) return { word, own: [], mixed: [], name: 0 };
      const spellings = model.spellings(word.folded);
      const index = findWord(names.words, word.folded);
      const counted = index === undefined ? 0 : names.counts[index] / nameTokens;
      const name = (counted + sum(spellings) / spellings.length) / 2;
      return {
        word,
        own: model.likelihoods(word.folded, spellings),
        mixed: model.mixtures(word.folded),
        name,
      };
    });
  }

  /** Each token's probabilities, in the order of {@link labelsOf}. */
  label(forms: readonly string[], known?: readonly (string | undefined)[]): number[][] {
    const { profiles, shares } = this.sources;
    const count = profiles.length;
    const evidence = forms.map(this.describe);
    const words = evidence.map(({ word }) => word);
    const written = words.filter(isWord);
    const isHeadline = written.filter((word) => word.isCapital).length > 0.6 * written.length + 2;
    const links: (Link & { position: number; name: number })[] = [];
    evidence.forEach(({ word, own, mixed, name }, position) => {
      if (!isWord(word)) return;
      const before = wordAt(words, position - 1);
      const capital = isHeadline || before.endsClause ? NAME_ODDS.unknown : NAME_ODDS.capital;
      name *= word.isCapital ? capital : NAME_ODDS.lower;
      const given = profiles.findIndex(({ language }) => language === known?.[position]);
      const likelihoods = own.map((value, at) =>
        given < 0 ? value + MIXED_SHARE * mixed[at] + name : Number(at === given),
      );
      links.push({ likelihoods, followsPunctuation: !isWord(before), position, name });
    });

    const rows = words.map(() => zeros(count + 3));
    words.forEach(
      (word, at) => (rows[at][count + (word.isHandle ? 1 : 2)] = Number(!isWord(word))),
    );
    expectLanguages(links, shares, STICKINESS).forEach((expected, at) => {
      const { position, name } = links[at];
      const { own, mixed } = evidence[position];
      const row = rows[position];
      expected.forEach((share, language) => {
        row[language] = share * own[language];
        row[count] += share * MIXED_SHARE * mixed[language];
      });
      row[count + 1] = name;
      const total = sum(row);
      for (let label = 0; label < row.length; label++) row[label] /= total;
    });
    return rows;
  }
}
