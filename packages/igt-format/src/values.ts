// The values of a word beside its morphs and their glosses, all seen alike: by line, with an origin.
import type { Morph, Origin, Word } from './model.js';

/** One value. Writing to `origin` changes the word or morph that holds it. */
export interface Value {
  /** `pos`, `entry`, `meaning`, `word-pos`, or another line's name after `m.` or `w.`. */
  readonly line: string;
  /** The index of its morph, or 0 for a value of the word. */
  readonly place: number;
  readonly text: string;
  origin: Origin | undefined;
  remove(): void;
}

export const isModels = ({ origin }: { origin?: string }): boolean => origin === 'model';

type Holder = Record<string, unknown>;

/** Where a value and its origin are kept in their holder. */
const KEYS = {
  meaning: ['meaning', 'meaningOrigin'],
  partOfSpeech: ['partOfSpeech', 'partOfSpeechOrigin'],
  lexeme: ['lexeme', 'lexemeOrigin'],
  cell: ['value', 'origin'],
} as const;

class HeldValue implements Value {
  constructor(
    readonly line: string,
    readonly place: number,
    readonly text: string,
    private readonly owner: Word | Morph,
    private readonly keys: (typeof KEYS)[keyof typeof KEYS],
    private readonly holder: object = owner,
  ) {}

  get origin(): Origin | undefined {
    return (this.holder as Holder)[this.keys[1]] as Origin | undefined;
  }

  set origin(origin) {
    if (origin) (this.holder as Holder)[this.keys[1]] = origin;
    else Reflect.deleteProperty(this.holder, this.keys[1]);
  }

  remove(): void {
    const { owner } = this;
    this.origin = undefined;
    if (this.holder === owner) Reflect.deleteProperty(owner, this.keys[0]);
    else if (owner.lines) {
      Reflect.deleteProperty(owner.lines, this.line.slice('m.'.length));
      if (Object.keys(owner.lines).length === 0) delete owner.lines;
    }
  }
}

function addLines(values: Value[], owner: Word | Morph, prefix: string, place: number): void {
  if (!owner.lines) return;
  for (const [name, cell] of Object.entries(owner.lines))
    values.push(new HeldValue(prefix + name, place, cell.value, owner, KEYS.cell, cell));
}

/** Every value of a word but its segmentation and its morphs' glosses. */
export function otherValues(word: Word): Value[] {
  const values: Value[] = [];
  if (word.meaning !== undefined)
    values.push(new HeldValue('meaning', 0, word.meaning, word, KEYS.meaning));
  if (word.partOfSpeech !== undefined)
    values.push(new HeldValue('word-pos', 0, word.partOfSpeech, word, KEYS.partOfSpeech));
  addLines(values, word, 'w.', 0);
  word.morphs.forEach((morph, place) => {
    const { partOfSpeech, lexeme } = morph;
    if (partOfSpeech !== undefined)
      values.push(new HeldValue('pos', place, partOfSpeech, morph, KEYS.partOfSpeech));
    if (lexeme)
      values.push(new HeldValue('entry', place, lexeme.citationForm ?? '', morph, KEYS.lexeme));
    addLines(values, morph, 'm.', place);
  });
  return values;
}

function withOwnLines<T extends Word | Morph>(owner: T): T {
  if (!owner.lines) return { ...owner };
  const cells = Object.entries(owner.lines).map(([name, cell]) => [name, { ...cell }] as const);
  return { ...owner, lines: Object.fromEntries(cells) };
}

/** A copy whose values and origins can be changed without touching the word. */
export function copyWord(word: Word): Word {
  return { ...withOwnLines(word), morphs: word.morphs.map(withOwnLines) };
}
