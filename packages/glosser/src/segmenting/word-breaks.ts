import { isPunctuation, splitAtSpaces, type Sentence, type Word } from '@glosskit/igt-format';
import type { Dictionary } from '../corpus/dictionary.js';
import { lowerCase } from '../corpus/spelling.js';
import { hashNames } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { Morphology } from './morphology.js';

const COUNT = hashNames('words', 'spaced');
/** A corpus is written without spaces if its texts show fewer than this share of its words apart. */
const LEAST_SPACED = 0.6;
const LONGEST_WORD = 16;
/** What a word counts for that is only a known morph or headword, or not known at all. */
const LISTED_COUNT = 0.3;
const NEW_WORD_SHARE = 0.1;
const LETTERS = /([\p{L}\p{M}\p{N}'’]+)/u;

/** Divides text into words, for a corpus whose texts do not. */
export class WordBreaks {
  private readonly counts: CountTable;

  constructor(
    store: Store,
    private readonly morphology: Morphology,
    private readonly dictionary: Dictionary,
  ) {
    this.counts = store.counts('wordBreaks');
  }

  add({ text, words }: Sentence, amount: 1 | -1): void {
    const own = words.filter(({ form }) => !isPunctuation(form)).length;
    if (own < 2 || text.trim() === '') return;
    this.counts.add(COUNT.words, amount * own);
    this.counts.add(COUNT.spaced, amount * Math.min(own, splitAtSpaces(text).length));
  }

  /** Marks stay on the word before them, or on the first. */
  split(word: Word): Word[] {
    if (this.counts.get(COUNT.spaced) >= LEAST_SPACED * this.counts.get(COUNT.words)) return [word];
    const [opening, ...pieces] = word.form.split(LETTERS);
    const forms: string[] = [];
    for (let i = 0; i < pieces.length; i += 2) {
      forms.push(...this.likeliestWords(pieces[i]));
      forms[forms.length - 1] += pieces[i + 1];
    }
    if (forms.length < 2) return [word];
    return forms.map((form, i) => ({ form: i === 0 ? opening + form : form, morphs: [] }));
  }

  private logChance(written: string): number {
    const { morphology } = this;
    const key = lowerCase(written.normalize());
    const isListed = morphology.morphCount(morphology.stem(key)) > 0 || this.dictionary.get(key);
    const count = morphology.parsesOf(key).reduce((sum, parse) => sum + parse.count, 0);
    const known = (count || (isListed ? LISTED_COUNT : 0)) / this.counts.get(COUNT.words);
    return Math.log(known || NEW_WORD_SHARE * morphology.newStems.spansOf(key)(0, key.length));
  }

  private likeliestWords(run: string): string[] {
    const letters = run.match(/\p{N}+|\P{M}\p{M}*|\p{M}+/gu) ?? [];
    const best = [{ score: 0, start: 0 }];
    for (let end = 1; end <= letters.length; end++) {
      best.push({ score: -Infinity, start: end - 1 });
      for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
        const score = best[start].score + this.logChance(letters.slice(start, end).join(''));
        if (score > best[end].score) best[end] = { score, start };
      }
    }
    const words: string[] = [];
    for (let end = letters.length; end > 0; end = best[end].start)
      words.push(letters.slice(best[end].start, end).join(''));
    return words.reverse();
  }
}
