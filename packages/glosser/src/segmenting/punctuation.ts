import { formatSegmentation, isPunctuation, matchKey } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { lowerCase } from '../corpus/spelling.js';
import { cached } from '../engine/cache.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

type Side = 'start' | 'end';

const LETTER_BY_DEFAULT = /['’_]/;
const SENTENCE_MARK = /[.,?!]/;
const MAY_HAVE_MARKS = /^[^\p{L}]|[^\p{L}\p{M}]$/u;

function edgesOf(form: string): Record<Side, string[]> {
  const characters = [...form];
  const isLetter = (character: string): boolean => !isPunctuation(character);
  return {
    start: characters.slice(0, Math.max(0, characters.findIndex(isLetter))),
    end: characters.slice(characters.findLastIndex(isLetter) + 1).reverse(),
  };
}

/** What a corpus does with the marks around its words: an apostrophe or `:` may be a letter. */
export class Punctuation {
  /** For a mark on one side of a word: whether the segmentation kept it. */
  private readonly kept: TallyTable<string>;
  private readonly habits: TallyTable<'standsAlone' | 'isGlossed' | 'isKept'>;
  private keys?: (form: string) => string;

  constructor(
    store: Store,
    private readonly cacheSize?: number,
  ) {
    this.kept = store.tally('marksKept');
    this.habits = store.tally('punctuationHabits');
  }

  add({ words }: Sentence, amount: number): void {
    this.keys = undefined;
    if (words.some((word) => word.morphs.length > 0))
      for (const word of words) this.observe(word, amount);
  }

  /** Whether a token of punctuation alone has a place on the morph and gloss lines. */
  get isGlossed(): boolean {
    return this.habits.isUsuallyTrue('isGlossed') ?? true;
  }

  /** The part of a word that its morphs account for, in NFC. */
  core(form: string): string {
    return matchKey(form.slice(...this.margins(form, (mark, side) => !this.isKept(mark, side))));
  }

  /** The same in lower case. */
  keyOf(form: string): string {
    return (this.keys ??= cached((text) => lowerCase(this.core(text)), this.cacheSize))(form);
  }

  /** Makes the marks around a word into words of their own, if the corpus does. */
  split(word: Word): Word[] {
    if (!this.habits.isUsuallyTrue('standsAlone')) return [word];
    const { form } = word;
    const isSeparate = (mark: string, side: Side): boolean =>
      SENTENCE_MARK.test(mark) || !this.isKept(mark, side);
    const [start, end] = this.margins(form, isSeparate);
    return [form.slice(0, start), form.slice(start, end), form.slice(end)]
      .filter((part) => part !== '')
      .map((part) => ({ form: part, morphs: [] }));
  }

  private margins(
    form: string,
    isOutside: (mark: string, side: Side) => boolean,
  ): [number, number] {
    if (!MAY_HAVE_MARKS.test(form) || isPunctuation(form)) return [0, form.length];
    const edges = edgesOf(form);
    const lengthOutside = (side: Side): number => {
      const innermost = edges[side].findLastIndex((mark) => isOutside(mark, side));
      return edges[side].slice(0, innermost + 1).join('').length;
    };
    return [lengthOutside('start'), form.length - lengthOutside('end')];
  }

  private isKept(mark: string, side: Side): boolean {
    const seen = this.kept.isUsuallyTrue(side + mark);
    if (seen !== undefined) return seen;
    return LETTER_BY_DEFAULT.test(mark) || (this.habits.isUsuallyTrue('isKept') ?? false);
  }

  private observe({ form, morphs }: Word, amount: number): void {
    if (isPunctuation(form) && morphs.every((morph) => isPunctuation(morph.form))) {
      this.habits.add('isGlossed', String(morphs.length > 0), amount);
      if (SENTENCE_MARK.test(form)) this.habits.add('standsAlone', 'true', amount);
      return;
    }
    if (morphs.length === 0 || !MAY_HAVE_MARKS.test(form)) return;
    const inSegmentation = edgesOf(formatSegmentation(morphs));
    for (const [side, marks] of Object.entries(edgesOf(form)) as [Side, string[]][]) {
      for (const mark of marks) {
        const isKept = String(inSegmentation[side].includes(mark));
        this.kept.add(side + mark, isKept, amount);
        if (!SENTENCE_MARK.test(mark)) continue;
        this.habits.add('standsAlone', 'false', amount);
        this.habits.add('isKept', isKept, amount);
      }
    }
  }
}
