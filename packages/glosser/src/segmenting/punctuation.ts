import { formatSegmentation, isPunctuation, matchKey } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { lowerCase } from '../corpus/spelling.js';
import { cached } from '../engine/cache.js';
import { Tally } from '../engine/tally.js';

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
  private readonly kept = new Tally<string, boolean>();
  private readonly habits = new Tally<'standsAlone' | 'isGlossed' | 'isKept', boolean>();

  constructor(sentences: readonly Sentence[]) {
    for (const { words } of sentences) {
      if (words.some((word) => word.morphs.length > 0)) words.forEach((word) => this.observe(word));
    }
  }

  /** Whether a token of punctuation alone has a place on the morph and gloss lines. */
  get isGlossed(): boolean {
    return this.habits.commonest('isGlossed') ?? true;
  }

  /** The part of a word that its morphs account for, in NFC. */
  readonly core = cached((form) =>
    matchKey(form.slice(...this.margins(form, (mark, side) => !this.isKept(mark, side)))),
  );

  /** The same in lower case. */
  readonly keyOf = cached((form) => lowerCase(this.core(form)));

  /** Makes the marks around a word into words of their own, if the corpus does. */
  split(word: Word): Word[] {
    if (!this.habits.commonest('standsAlone')) return [word];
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
    const seen = this.kept.commonest(side + mark);
    if (seen !== undefined) return seen;
    return LETTER_BY_DEFAULT.test(mark) || (this.habits.commonest('isKept') ?? false);
  }

  private observe({ form, morphs }: Word): void {
    if (isPunctuation(form) && morphs.every((morph) => isPunctuation(morph.form))) {
      this.habits.add('isGlossed', morphs.length > 0);
      if (SENTENCE_MARK.test(form)) this.habits.add('standsAlone', true);
      return;
    }
    if (morphs.length === 0 || !MAY_HAVE_MARKS.test(form)) return;
    const inSegmentation = edgesOf(formatSegmentation(morphs));
    for (const [side, marks] of Object.entries(edgesOf(form)) as [Side, string[]][]) {
      for (const mark of marks) {
        const isKept = inSegmentation[side].includes(mark);
        this.kept.add(side + mark, isKept);
        if (!SENTENCE_MARK.test(mark)) continue;
        this.habits.add('standsAlone', false);
        this.habits.add('isKept', isKept);
      }
    }
  }
}
