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

type Field = 'partOfSpeech' | 'lexeme' | 'meaning';
type Holder = Partial<Record<Field, unknown> & Record<`${Field}Origin`, Origin>>;

function valueIn(
  holder: object,
  [key, originKey]: readonly [string, string],
  at: Pick<Value, 'line' | 'place' | 'text'>,
  remove = (): void => void Reflect.deleteProperty(holder, key),
): Value {
  return {
    ...at,
    get origin() {
      return Reflect.get(holder, originKey) as Origin | undefined;
    },
    set origin(origin) {
      if (origin) Reflect.set(holder, originKey, origin);
      else Reflect.deleteProperty(holder, originKey);
    },
    remove() {
      Reflect.deleteProperty(holder, originKey);
      remove();
    },
  };
}

function addLines(values: Value[], owner: Word | Morph, prefix: string, place: number): void {
  const { lines } = owner;
  if (!lines) return;
  for (const [name, cell] of Object.entries(lines)) {
    const at = { line: prefix + name, place, text: cell.value };
    const remove = (): void => {
      Reflect.deleteProperty(lines, name);
      if (Object.keys(lines).length === 0) delete owner.lines;
    };
    values.push(valueIn(cell, ['value', 'origin'], at, remove));
  }
}

/** Every value of a word but its segmentation and its morphs' glosses. */
export function otherValues(word: Word): Value[] {
  const values: Value[] = [];
  const add = (holder: Holder, field: Field, line: string, place: number, text?: string): void => {
    if (text !== undefined)
      values.push(valueIn(holder, [field, `${field}Origin`], { line, place, text }));
  };
  add(word, 'meaning', 'meaning', 0, word.meaning);
  add(word, 'partOfSpeech', 'word-pos', 0, word.partOfSpeech);
  addLines(values, word, 'w.', 0);
  word.morphs.forEach((morph, place) => {
    add(morph, 'partOfSpeech', 'pos', place, morph.partOfSpeech);
    add(morph, 'lexeme', 'entry', place, morph.lexeme && (morph.lexeme.citationForm ?? ''));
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
