import { LetterModel } from './letter-model.js';

const NEGLIGIBLE_SHARE = 0.02;

export type Likeness = [label: string, share: number];

/** A letter model of labelled words, which counts each word once for each of its labels. */
export class Spellings {
  private readonly labels: string[];
  private readonly model: LetterModel;

  constructor(words: ReadonlyMap<string, ReadonlySet<string>>) {
    this.labels = [...words.keys()];
    this.model = new LetterModel([...words.values()]);
  }

  /** The labels that a word looks like, likeliest first. */
  likenesses(word: string): Likeness[] {
    const { labels, model } = this;
    model.read(word);
    // Tempered by length, since a letter model is too sure of long words.
    const scores = labels.map((_, at) => model.logProbability(at) / Math.sqrt(word.length + 1));
    const best = scores.indexOf(Math.max(...scores));
    const weights = scores.map((score) => Math.exp(score - scores[best]));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const likely: Likeness[] = best < 0 ? [] : [[labels[best], 1 / total]];
    weights.forEach((weight, at) => {
      if (at !== best && weight / total > NEGLIGIBLE_SHARE)
        likely.push([labels[at], weight / total]);
    });
    return likely;
  }

  /** {@link LetterModel.gaps} for the word that {@link likenesses} last saw. */
  gaps([first, second]: readonly string[]): number[] | undefined {
    const [a, b] = [this.labels.indexOf(first), this.labels.indexOf(second)];
    return a < 0 || b < 0 ? undefined : this.model.gaps(a, b);
  }
}
