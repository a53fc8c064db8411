import { bioSpans } from '@glosskit/metrics';
import { Counter, WordCounters } from '../counter.js';
import { isGuess } from '../guesses.js';
import { OUTSIDE, type Sentence, type Token } from '../model.js';
import { codeMixingIndex } from './indices.js';
import type { Languages } from './languages.js';

const LOAN_CLASS = /^(?:ul|loan|borrowing)$/i;

const wordOf = ({ form }: Token): string => form.normalize().toLowerCase();

/** The running counts of some sentences, from which their statistics follow. */
export class Tally {
  sentences = 0;
  mixedSentences = 0;
  tokens = 0;
  labelled = 0;
  guessed = 0;
  /** The pairs of neighbouring language tokens, at each of which a switch could be. */
  pairs = 0;
  cmiSum = 0;
  readonly languages = new Counter<string>();
  readonly passedOver = new Counter<string>();
  /** By the language before the switch, and then the one after. */
  readonly switches = new WordCounters();
  readonly spans = new Map<string, Counter<number>>();
  /** By language, and then by word. */
  readonly loans = new WordCounters();
  readonly mixedWords = new WordCounters();
  readonly beforeSwitch = new WordCounters();
  private span?: { language: string; length: number; last: Token };

  constructor(private readonly scheme: Languages) {}

  add({ tokens }: Sentence): void {
    if (tokens.length === 0) return;
    const own = new Counter<string>();
    const counted: [Token, string][] = [];
    for (const token of tokens) {
      const language = this.scheme.of(token);
      this.tokens++;
      if (token.language !== undefined) this.labelled++;
      if (isGuess(token)) this.guessed++;
      if (this.scheme.isMixed(token)) this.mixedWords.add(token.language ?? '', wordOf(token));
      if (language === undefined) {
        if (token.language !== undefined) this.passedOver.add(token.language);
        continue;
      }
      own.add(language);
      counted.push([token, language]);
      this.follow(token, language);
    }
    this.sentences++;
    if (own.size > 1) this.mixedSentences++;
    this.cmiSum += codeMixingIndex([...own.values()]);
    if (this.scheme.hasCodeClasses) this.addClassedLoans(tokens);
    else this.addLoneWords(counted, own);
  }

  /** The next token starts a span, and is no switch. */
  endSpan(): void {
    if (!this.span) return;
    const { language, length } = this.span;
    const lengths = this.spans.get(language) ?? new Counter<number>();
    this.spans.set(language, lengths);
    lengths.add(length);
    this.span = undefined;
  }

  private follow(token: Token, language: string): void {
    this.languages.add(language);
    if (this.span) this.pairs++;
    if (this.span && this.span.language !== language) {
      this.switches.add(this.span.language, language);
      this.beforeSwitch.add(this.span.language, wordOf(this.span.last));
      this.endSpan();
    }
    this.span = { language, length: (this.span?.length ?? 0) + 1, last: token };
  }

  private addClassedLoans(tokens: readonly Token[]): void {
    for (const { label, from, to } of bioSpans(
      tokens.map(({ codeClass = OUTSIDE }) => codeClass),
    )) {
      if (LOAN_CLASS.test(label))
        this.loans.add(tokens[from].language ?? '', tokens.slice(from, to).map(wordOf).join(' '));
    }
  }

  /** Without code classes, a loan is a lone word whose language leads neither its sentence nor the corpus. */
  private addLoneWords(counted: readonly [Token, string][], own: Counter<string>): void {
    const most = Math.max(0, ...own.values());
    counted.forEach(([token, language], at) => {
      const isLone = counted[at - 1]?.[1] !== language && counted[at + 1]?.[1] !== language;
      if (isLone && language !== this.scheme.main && (own.get(language) ?? 0) < most)
        this.loans.add(language, wordOf(token));
    });
  }
}
