import type { Languages, Morph, Word } from '@glosskit/igt-format';
import type { Passage, PassageWord } from './corpus/passage.js';
import type { Form } from './corpus/form.js';
import type { Gloss } from './corpus/gloss.js';
import type { Vocabulary } from './corpus/vocabulary.js';
import { mix, mix3 } from './engine/hash.js';
import type { CountTable } from './storage/count-table.js';
import type { Store } from './storage/store.js';
import type { TallyTable } from './storage/tally-table.js';

const pairId = (form: Form, gloss: Gloss): number => mix3(1, form.id, gloss.id);

export function senseId({ form, gloss = '' }: Morph, { formOf, glossOf }: Vocabulary): number {
  return pairId(formOf(form), glossOf(gloss));
}

export function analysisId(morphs: readonly Morph[], vocabulary: Vocabulary): number {
  return morphs.reduce((id, morph) => mix(id, senseId(morph, vocabulary)), 0);
}

export function isFullyGlossed({ morphs }: Word): boolean {
  return morphs.length > 0 && morphs.every((morph) => morph.gloss !== undefined);
}

/** How often each analysis occurs in the corpus, and how the corpus spells its glosses and names its languages. */
export class Memory {
  private readonly analyses: CountTable;
  private readonly spellings: TallyTable<string>;
  private readonly codes: TallyTable<string>;

  constructor(
    store: Store,
    private readonly vocabulary: Vocabulary,
  ) {
    this.analyses = store.counts('analyses');
    this.spellings = store.tally('glossSpellings');
    this.codes = store.tally('languages');
  }

  add({ source: { languages } }: Passage, amount: 1 | -1): void {
    for (const [line, code] of Object.entries(languages ?? {}) as string[][])
      if (code) this.codes.add(line, code, amount);
  }

  addWord({ tokens }: Passage, { source: { morphs }, start }: PassageWord, times: number): void {
    let whole = 0;
    morphs.forEach(({ gloss: written }, i) => {
      const { form, gloss = this.vocabulary.glossOf('') } = tokens[start + i];
      whole = mix(whole, pairId(form, gloss));
      if (written && written !== gloss.text) this.spellings.add(gloss.text, written, times);
    });
    if (morphs.length > 0) this.analyses.add(whole, times);
  }

  /** The commonest language code of each line that the corpus gave one for. */
  get languages(): Languages | undefined {
    const lines = this.codes.keys().sort();
    if (lines.length === 0) return undefined;
    return Object.fromEntries(lines.map((line) => [line, this.codes.commonest(line)]));
  }

  countOf(morphs: readonly Morph[]): number {
    return this.analyses.get(analysisId(morphs, this.vocabulary));
  }

  spellingOf(gloss: string): string {
    return this.spellings.commonest(gloss) ?? gloss;
  }
}
