import { matchKey, type LexicalEntry, type Sentence } from '@glosskit/igt-format';
import { Dictionary } from './corpus/dictionary.js';
import { Lexicon } from './corpus/lexicon.js';
import { passageOf, type Passage } from './corpus/passage.js';
import { piecesOf } from './corpus/pieces.js';
import { Corrections } from './corrections.js';
import { FeatureScorer } from './engine/scorer.js';
import type { LearntWeights } from './engine/weights.js';
import { GLOSSING } from './features/glossing.js';
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from './features/hyperparameters.js';
import { SEGMENTING } from './features/segmenting.js';
import type { Knowledge } from './glossing/in-context.js';
import { learnGlossStyle, type GlossStyle } from './glossing/gloss-style.js';
import { Memory } from './memory.js';
import { Segmenter } from './segmenting/segmenter.js';

const passagesOf = (sentence: Sentence): Passage[] =>
  piecesOf(sentence).map((piece) => passageOf(piece));

/** All that is counted from a corpus, as opposed to trained on it. */
export class CorpusModel implements Knowledge {
  readonly passages: Passage[];
  readonly lexicon: Lexicon;
  readonly dictionary: Dictionary;
  readonly style: GlossStyle;
  readonly memory = new Memory();
  readonly corrections = new Corrections(this.memory);
  readonly segmenter: Segmenter;
  /** Sentences taught since training, by their text. */
  readonly taught = new Map<string, { sentence: Sentence; passages: Passage[] }>();
  /** The corpus's own characters for glosses that it does not write in NFC. */
  private readonly spellings = new Map<string, string>();

  constructor(
    sentences: readonly Sentence[],
    readonly entries: readonly LexicalEntry[],
    readonly hyperparameters = DEFAULT_HYPERPARAMETERS,
  ) {
    this.passages = sentences.flatMap(passagesOf);
    this.lexicon = new Lexicon(this.passages.reduce((sum, { tokens }) => sum + tokens.length, 0));
    this.dictionary = new Dictionary(entries);
    for (const passage of this.passages) this.count(passage, 1);
    this.style = learnGlossStyle(this.passages, this.lexicon);
    this.segmenter = new Segmenter(this, this.passages);
  }

  teach(sentence: Sentence): void {
    this.forget(sentence);
    const passages = passagesOf(sentence);
    this.taught.set(matchKey(sentence.text), { sentence, passages });
    for (const passage of passages) this.countTaught(passage, 1);
  }

  forget({ text }: Sentence): void {
    for (const passage of this.taught.get(matchKey(text))?.passages ?? []) {
      this.countTaught(passage, -1);
      this.lexicon.dropUnused(passage);
    }
    this.taught.delete(matchKey(text));
  }

  spell(gloss: string): string {
    return this.spellings.size === 0 ? gloss : (this.spellings.get(gloss) ?? gloss);
  }

  private count(passage: Passage, amount: 1 | -1): void {
    this.lexicon.add(passage, amount);
    this.memory.add(passage, amount);
    for (const { gloss, morph } of passage.tokens) {
      if (gloss && morph?.gloss && gloss.text !== morph.gloss)
        this.spellings.set(gloss.text, morph.gloss);
    }
  }

  private countTaught(passage: Passage, amount: 1 | -1): void {
    this.count(passage, amount);
    this.segmenter.add(passage, amount);
    this.corrections.add(passage, amount);
  }
}

export interface Weights {
  glossing: LearntWeights;
  segmenting: LearntWeights;
}

export interface Scorers {
  glossing: FeatureScorer;
  segmenting: FeatureScorer;
}

export function scorersOf(weights: Weights, { sharpness }: Hyperparameters): Scorers {
  return {
    glossing: new FeatureScorer(GLOSSING, weights.glossing, sharpness),
    segmenting: new FeatureScorer(SEGMENTING, weights.segmenting, sharpness),
  };
}
