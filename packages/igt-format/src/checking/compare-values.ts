// Compares what a word has beside its morphs and their glosses.
import type { Lexeme, Word } from '../model.js';
import { loosely } from '../shared/loose-text.js';
import { isModels, otherValues, type Value } from '../values.js';
import { spaced, type Differences } from './differences.js';

/** A value that came back although it was not written. */
export const REMOVALS = 'removals of values';

const NAMES: Record<string, string | undefined> = {
  pos: 'parts of speech',
  'word-pos': 'parts of speech of words',
  entry: 'lexicon links',
  meaning: 'word glosses',
};

const nameOf = ({ line }: Value): string => NAMES[line] ?? `values of the line "${line.slice(2)}"`;

const keyOf = ({ place, line }: Value): string => `${place} ${line}`;

function sameLexeme(meant: Lexeme = {}, read: Lexeme = {}): boolean {
  return (['citationForm', 'homograph', 'category'] as const).every(
    (key) => meant[key] === undefined || spaced(meant[key]) === spaced(read[key] ?? ''),
  );
}

/** A format with one line for both gives a word's part of speech to its morphs, or the reverse. */
function movedCategory(value: Value, meant: readonly Value[], unclaimed: Iterable<Value>): Value[] {
  if (value.line !== 'word-pos' && value.line !== 'pos') return [];
  const isOther = ({ line }: Value): boolean =>
    line === (value.line === 'pos' ? 'word-pos' : 'pos');
  if (meant.some((own) => isOther(own) && (isModels(value) || !isModels(own)))) return [];
  const moved = [...unclaimed].filter(isOther);
  const joined = moved.map(({ text }) => text).join('-');
  return loosely(joined) === loosely(value.text.replace(/[=~]/g, '-')) ? moved : [];
}

export function compareValues(meant: Word, read: Word, differences: Differences): void {
  // What is known of a morph without an entry, such as its type, links to nothing.
  const meantValues = otherValues(meant).filter(({ text }) => text !== '');
  const readValues = otherValues(read);
  if (meantValues.length === 0 && readValues.length === 0) return;
  const unclaimed = new Map(readValues.map((value) => [keyOf(value), value]));
  const lostGuesses: string[] = [];
  for (const value of meantValues) {
    const own = unclaimed.get(keyOf(value));
    const found = own ? [own] : movedCategory(value, meantValues, unclaimed.values());
    const isSame =
      value.line === 'entry'
        ? sameLexeme(meant.morphs[value.place].lexeme, read.morphs.at(value.place)?.lexeme)
        : !own || differences.text(nameOf(value), value.text, own.text, isModels(value));
    if (isSame && found.length > 0) {
      differences.origin(isModels(value), found.some(isModels));
      for (const claimed of found) unclaimed.delete(keyOf(claimed));
    } else {
      differences.note(nameOf(value), 'lost', isModels(value));
      if (isModels(value)) lostGuesses.push(loosely(value.text));
      else unclaimed.delete(keyOf(value));
    }
  }
  for (const value of unclaimed.values()) {
    // FLEx has one item for a morph's part of speech and its entry's category.
    const isCategory = value.text === meant.morphs.at(value.place)?.lexeme?.category;
    if (value.line === 'entry' || isCategory || isModels(value)) continue;
    if (lostGuesses.some((text) => loosely(value.text).includes(text)))
      differences.origin(true, false);
    else differences.note(REMOVALS, 'lost');
  }
}
