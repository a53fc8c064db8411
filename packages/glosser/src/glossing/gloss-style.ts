import { matchKey } from '@glosskit/igt-format';
import type { Dictionary } from '../corpus/dictionary.js';
import { LetterModel } from '../corpus/letter-model.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { lowerCase } from '../corpus/spelling.js';
import type { Form } from '../corpus/form.js';
import { WORDING, type Gloss } from '../corpus/gloss.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { cached } from '../engine/cache.js';
import { hashText, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

/** Words that several glosses put around another, as in `be.big` or `kind.of.yam`. */
export interface Pattern {
  template: string;
  /** Its share of the corpus's wordings. */
  share: number;
}

const MOST_PATTERNS = 12;
const LEAST_USES = 2;

/** How a corpus words the glosses of its stems. It is read only once the counts have stopped changing. */
export class GlossStyle {
  /** How many different glosses show each joiner, pattern, particle and number of words. */
  private readonly rules: TallyTable<'joiner' | 'pattern' | 'particle' | 'words' | 'listed'>;
  private readonly glossTally: TallyTable<0>;
  private readonly seen: CountTable;
  private readonly morphLetters: LetterModel;
  private readonly glossLetters: LetterModel;
  private lazyGlosses?: string[];
  private lazyPatterns?: Pattern[];
  private lazyJoiner?: string;
  private lazyPhraseShare?: number;
  private lazyParticles?: Set<number>;

  constructor(
    store: Store,
    private readonly vocabulary: Vocabulary,
    private readonly dictionary: Dictionary,
  ) {
    this.rules = store.tally('styleRules');
    this.glossTally = store.tally('glossList');
    this.seen = store.counts('styleSeen');
    this.morphLetters = new LetterModel(store.counts('morphLetters'));
    this.glossLetters = new LetterModel(store.counts('glossLetters'));
  }

  /** What joins the words of one gloss. */
  get joiner(): string {
    return (this.lazyJoiner ??= this.rules.commonest('joiner') ?? '.');
  }

  /** Every gloss of the corpus, those of the most morphs first. */
  get glosses(): string[] {
    return (this.lazyGlosses ??= this.glossTally.ranked(0).map(([text]) => text));
  }

  /** Whether a sense such as `blouse; shirt` is written whole, as the dictionary has it. */
  get copiesDictionary(): boolean {
    return this.rules.commonest('listed') !== 'reworded';
  }

  /** The share of wordings that have several words. */
  get phraseShare(): number {
    return (this.lazyPhraseShare ??=
      (this.rules.count('words', 'several') + 1) / (this.wordingCount + 8));
  }

  /** Commonest first. */
  get patterns(): Pattern[] {
    return (this.lazyPatterns ??= this.rules
      .ranked('pattern')
      .slice(0, MOST_PATTERNS)
      .filter(([, count]) => count >= LEAST_USES)
      .map(([template, count]) => ({ template, share: (count - 1) / this.wordingCount })));
  }

  private get wordingCount(): number {
    return this.rules.row('words')?.total ?? 0;
  }

  /** Whether the word may end a gloss of two words, as in `calm.down`. */
  isParticle({ id }: Form): boolean {
    this.lazyParticles ??= new Set(
      this.rules
        .ranked('particle')
        .flatMap(([word, count]) => (count >= LEAST_USES ? word : []))
        .concat(this.vocabulary.language.particles)
        .map((word) => hashText(word)),
    );
    return this.lazyParticles.has(id);
  }

  /** Above 0 for a spelling more like the glosses' language than the morphs', as a loan's is. */
  readonly glossLikeness = cached((spelling) => {
    const logOf = (letters: LetterModel): number => letters.spansOf(spelling)(0, spelling.length);
    if (spelling === '') return 0;
    return (logOf(this.glossLetters) - logOf(this.morphLetters)) / (spelling.length + 1);
  });

  addWord({ tokens }: Passage, { start, end }: PassageWord, times: number): void {
    const amount = Math.sign(times);
    for (let at = start; at < end; at++) {
      const { form, gloss } = tokens[at];
      if (!gloss || !this.seen.turns(mix(form.id, gloss.id), times)) continue;
      this.glossTally.add(0, gloss.text, amount);
      this.addLetters(form, gloss, amount);
      this.addListed(form, gloss, amount);
      if (gloss.isLexical && this.seen.turns(gloss.id, amount)) this.addWording(gloss, amount);
    }
  }

  private addListed(form: Form, { text }: Gloss, amount: number): void {
    const sense = this.dictionary.senseOf({ form: form.key, gloss: text })?.sense;
    if (sense?.gloss === undefined || sense.glosses.includes(sense.gloss)) return;
    this.rules.add('listed', matchKey(sense.gloss) === text ? 'exact' : 'reworded', amount);
  }

  private addLetters(form: Form, gloss: Gloss, amount: number): void {
    if (lowerCase(gloss.text) === form.key) return;
    this.morphLetters.add(form.key, amount);
    for (const { key } of gloss.terms) this.glossLetters.add(key, amount);
  }

  private addWording({ wording, terms }: Gloss, amount: number): void {
    this.rules.add('words', terms.length > 1 ? 'several' : 'one', amount);
    if (terms.length === 1) return;
    const joiner = /\p{Ll}([^\p{L}\p{M}\p{N}'’])\p{Ll}/u.exec(wording)?.[1];
    if (joiner) this.rules.add('joiner', joiner, amount);
    const [first, last] = [terms[0], terms[terms.length - 1]];
    if (terms.length === 2) this.rules.add('particle', last.key, amount);
    if (!first.isFunctionWord)
      this.rules.add('pattern', WORDING + wording.slice(first.text.length), amount);
    if (!last.isFunctionWord)
      this.rules.add('pattern', wording.slice(0, -last.text.length) + WORDING, amount);
  }
}
