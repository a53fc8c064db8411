import { keyOf, piece, type Piece } from './keys.js';
import { LetterModel } from './letter-model.js';

const NEGLIGIBLE_SHARE = 0.02;

/** A letter model of labelled words, which counts each word once for each of its labels. */
export class Spellings {
  private readonly labels: string[];
  private readonly model: LetterModel;
  private readonly keys: number[];
  private readonly guesses: Piece[];
  private readonly weights: Float64Array;

  constructor(words: ReadonlyMap<string, ReadonlySet<string>>) {
    this.labels = [...words.keys()];
    this.model = new LetterModel([...words.values()]);
    this.keys = this.labels.map((label) => keyOf(`looks=${label}`));
    this.guesses = this.labels.map((label) => piece(`?${label}`));
    this.weights = new Float64Array(words.size);
  }

  /** Adds to the list how much a word looks like each label. Returns `?` and the likeliest. */
  addLikenesses(list: number[], word: string): Piece | undefined {
    const { model, weights, keys } = this;
    if (keys.length === 0) return undefined;
    model.read(word);
    let best = 0;
    for (let label = 0; label < keys.length; label++) {
      // Tempered by length, since a letter model is too sure of long words.
      weights[label] = model.logProbability(label) / Math.sqrt(word.length + 1);
      if (weights[label] > weights[best]) best = label;
    }
    const highest = weights[best];
    let total = 0;
    for (let label = 0; label < keys.length; label++)
      total += weights[label] = Math.exp(weights[label] - highest);
    for (let label = 0; label < keys.length; label++)
      if (weights[label] / total > NEGLIGIBLE_SHARE) list.push(keys[label], weights[label] / total);
    return this.guesses[best];
  }

  /** {@link LetterModel.gaps} for the word that {@link addLikenesses} last saw. */
  gaps(pair: readonly string[]): number[] | undefined {
    const first = this.labels.indexOf(pair[0]);
    const second = this.labels.indexOf(pair[1]);
    return first < 0 || second < 0 ? undefined : this.model.gaps(first, second);
  }
}
