import { approved, formatGloss, isGuessed } from '@glosskit/igt-format';
import type { Analysis, Morph, Sentence, Word } from '@glosskit/igt-format';
import { Observable } from '../observable.js';
import { plural } from '../plural.js';
import { Draft, type Guesser } from './draft.js';
import { BEFORE_START, findPlace, findPlaceAround, placesOf, type Place } from './places.js';
import { sentencesAffectedBy } from './summaries.js';
import { analysisKey, canReplace, isComplete, keyOf, statusOf } from './words.js';

export interface ReviewState {
  cursor?: Place;
  /** A guess with less confidence than this is doubtful. */
  doubtBelow: number;
  canUndo: boolean;
  canRedo: boolean;
  /** What the last action did. */
  message: string;
}

/** A word as people gave it, and as it is shown. */
interface Edit extends Place {
  given: Word;
  shown: Word;
}

/** A person's pass through a text: the cursor, their decisions, and undo. */
export class Review extends Observable<ReviewState> {
  readonly draft: Draft;
  readonly #done: Edit[][] = [];
  readonly #undone: Edit[][] = [];

  constructor(
    sentences: readonly Sentence[],
    private readonly guesser: Guesser,
    /** Hears of each sentence that the person changes, without guesses. */
    private readonly onChange: (changed: [number, Sentence][]) => void = () => undefined,
    cursor?: Place,
  ) {
    super({ cursor, doubtBelow: 0.8, canUndo: false, canRedo: false, message: '' });
    this.draft = new Draft(sentences, guesser);
    this.draft.focus = cursor?.sentence ?? 0;
    // Dividing a raw sentence into words can leave the cursor on punctuation, or past the end.
    this.draft.subscribe(() => {
      const { word, state } = this;
      if (word && statusOf(word, state.doubtBelow) !== 'punctuation') return;
      this.select(findPlace(this.#shown, { sentence: this.draft.focus, word: -1 }, 1));
    });
  }

  get #shown(): readonly Sentence[] {
    return this.draft.state.shown;
  }

  get word(): Word | undefined {
    const { cursor } = this.state;
    return cursor && this.#shown.at(cursor.sentence)?.words.at(cursor.word);
  }

  setDoubtBelow(doubtBelow: number): void {
    this.set({ doubtBelow });
  }

  select(cursor: Place | undefined): void {
    if (!cursor) return;
    this.draft.focus = cursor.sentence;
    this.set({ cursor });
  }

  moveWord(step: 1 | -1): void {
    this.select(findPlace(this.#shown, this.state.cursor ?? BEFORE_START, step));
  }

  moveSentence(step: 1 | -1): void {
    const { sentence } = this.state.cursor ?? BEFORE_START;
    const edge = { sentence, word: step > 0 ? Infinity : 0 };
    const found = findPlace(this.#shown, edge, step);
    this.select(found && findPlace(this.#shown, { sentence: found.sentence, word: -1 }, 1));
  }

  moveToDoubtful(step: 1 | -1): void {
    const isDoubtful = (word: Word): boolean =>
      statusOf(word, this.state.doubtBelow) === 'doubtful';
    const found = findPlaceAround(this.#shown, this.state.cursor ?? BEFORE_START, step, isDoubtful);
    if (found) this.select(found);
    else this.set({ message: 'No doubtful words are left.' });
  }

  /** The current word's analyses with their examples, as if it were not glossed yet. */
  explain(): Promise<Analysis[]> {
    const { cursor } = this.state;
    const given = cursor && this.draft.given[cursor.sentence];
    if (!given || !this.word || given.provisionalWords) return Promise.resolve([]);
    const open = isGuessed(this.word)
      ? given.words[cursor.word]
      : { form: this.word.form, morphs: [] };
    return this.guesser.explain(
      { ...given, words: given.words.with(cursor.word, open) },
      cursor.word,
    );
  }

  /** Approves the current word and moves on. Returns false if it has a gap that needs typing. */
  accept(): boolean {
    const { word } = this;
    if (!word) return true;
    if (statusOf(word, 0) !== 'reviewed') {
      if (!isComplete(word)) return false;
      this.analyse(word.morphs);
    }
    this.moveWord(1);
    return true;
  }

  acceptSentence(): void {
    const { cursor } = this.state;
    if (!cursor) return;
    const edits = this.#shown[cursor.sentence].words.flatMap((word, at) =>
      isGuessed(word) && isComplete(word) ? this.#editOf({ ...cursor, word: at }, word.morphs) : [],
    );
    this.#commit(edits, `Accepted ${plural(edits.length, 'word')}.`);
    this.moveSentence(1);
  }

  /** Gives the current word these morphs, and its unreviewed occurrences too if asked. */
  analyse(morphs: Morph[], { everywhere = false } = {}): void {
    const { cursor } = this.state;
    if (!cursor || !this.word) return;
    const own = this.#editOf(cursor, morphs);
    const others = everywhere ? this.otherOccurrences(own.given) : [];
    const edits = [own, ...others.map((place) => this.#editOf(place, morphs))];
    const where = everywhere ? ` in ${plural(edits.length, 'place')}` : '';
    this.#commit(
      edits,
      isComplete(own.given)
        ? `“${own.given.form}” is ${formatGloss(own.given)}${where}.`
        : `Segmented “${own.given.form}”${where}; the model fills in its glosses.`,
    );
  }

  /** Where else the current word stands unreviewed, and could take the analysis of `analysed`. */
  otherOccurrences(analysed: Word): Place[] {
    const { cursor } = this.state;
    return placesOf(keyOf(analysed), this.#shown).filter(({ sentence, word }) => {
      if (sentence === cursor?.sentence && word === cursor.word) return false;
      const given = this.draft.given[sentence];
      const guess = this.#shown[sentence].words[word];
      if (given.provisionalWords || statusOf(guess, 0) === 'reviewed') return false;
      return canReplace(analysed, guess, given.words[word]);
    });
  }

  undo(): void {
    this.#replay(this.#done, this.#undone, 'Undone.');
  }

  redo(): void {
    this.#replay(this.#undone, this.#done, 'Redone.');
  }

  #editOf(place: Place, morphs: Morph[]): Edit {
    const shown = this.#shown[place.sentence].words[place.word];
    const { gloss, ...given } = this.draft.given[place.sentence].words[place.word];
    // A guessed word gloss belongs to the guessed morphs.
    const kept = analysisKey({ morphs }) === analysisKey(shown) ? { ...shown, ...given } : given;
    const word = approved({ ...kept, morphs });
    return { ...place, given: word, shown: word };
  }

  #commit(edits: Edit[], message: string): void {
    // Until the model has divided a raw sentence into words, an edit has no place to go.
    const placed = edits.filter(({ sentence }) => !this.draft.given[sentence].provisionalWords);
    if (placed.length === 0) return;
    this.#done.push(this.#apply(placed));
    this.#undone.length = 0;
    this.set({ message, canUndo: true, canRedo: false });
  }

  #replay(from: Edit[][], to: Edit[][], message: string): void {
    const edits = from.pop();
    if (!edits) return;
    to.push(this.#apply(edits));
    this.select({ sentence: edits[0].sentence, word: edits[0].word });
    this.set({ message, canUndo: this.#done.length > 0, canRedo: this.#undone.length > 0 });
  }

  /** Makes the edits, and returns those that would take them back. */
  #apply(edits: readonly Edit[]): Edit[] {
    const changes = new Map<number, { given: Sentence; shown: Sentence }>();
    const reverse = edits.map(({ sentence, word, ...next }): Edit => {
      const { given, shown } = changes.get(sentence) ?? {
        given: this.draft.given[sentence],
        shown: this.#shown[sentence],
      };
      changes.set(sentence, {
        given: { ...given, words: given.words.with(word, next.given) },
        shown: { ...shown, words: shown.words.with(word, next.shown) },
      });
      return { sentence, word, given: given.words[word], shown: shown.words[word] };
    });
    this.draft.change(changes);
    const words = edits.concat(reverse).map(({ shown }) => shown);
    this.draft.renew(sentencesAffectedBy(words, this.#shown));
    this.onChange([...changes].map(([index, { given }]) => [index, given]));
    return reverse;
  }
}
