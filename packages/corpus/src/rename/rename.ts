import { matchKey, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { citedMorph } from '../attachment.js';
import { entryIn } from '../tally.js';
import { bareForm, type Place, type Text } from '../texts.js';
import { assertValid, glossRenamer, type Renaming } from './renaming.js';

/** One gloss that becomes another, wherever it does. */
export interface Change {
  from: string;
  to: string;
  /** The morphs or words that have it, in order of appearance. */
  forms: string[];
  places: Place[];
}

export interface Renamed {
  /** The texts, in order. A sentence that did not change is the very object that was given. */
  texts: Text[];
  /** The preview: what changes, the commonest first. */
  changes: Change[];
  /** How many glosses change in all. */
  count: number;
}

/** Maps a list, and returns the list itself if no item changed. */
function mapped<T>(items: readonly T[], change: (item: T, index: number) => T): T[] {
  const results = items.map(change);
  return results.every((item, i) => item === items[i]) ? (items as T[]) : results;
}

type Recorder = (from: string, to: string, form: string, place: Place) => void;

function renameText(text: Text, renaming: Renaming, record: Recorder): Text {
  const renamed = glossRenamer(text, renaming);
  const only = renaming.morph === undefined ? undefined : citedMorph(matchKey(renaming.morph));
  const inLine = (line: string): string =>
    line.replace(renaming.whole ? /[^\s=~<>-]+/g : /\S+/g, renamed);

  const renameMorph = (morphs: Morph[], index: number, at: Place): Morph => {
    const morph = morphs[index];
    const { form, gloss, lexeme } = morph;
    if (gloss === undefined || renamed(gloss) === gloss) return morph;
    if (only && !(matchKey(form) === only.bare && only.attaches(morphs, index))) return morph;
    record(gloss, renamed(gloss), form, { ...at, morph: index });
    const result = { ...morph, gloss: renamed(gloss) };
    if (lexeme?.gloss) {
      result.lexeme = { ...lexeme, gloss: lexeme.gloss.replace(gloss, () => result.gloss) };
    }
    return result;
  };

  const renameWord = (word: Word, at: Place): Word => {
    const morphs = mapped(word.morphs, (_, index) => renameMorph(word.morphs, index, at));
    if (morphs !== word.morphs) return { ...word, morphs };
    const form = bareForm(word.form);
    if (word.gloss === undefined || (only && matchKey(form) !== only.bare)) return word;
    const gloss = renamed(word.gloss) === word.gloss ? inLine(word.gloss) : renamed(word.gloss);
    if (gloss === word.gloss) return word;
    record(word.gloss, gloss, form, at);
    return { ...word, gloss };
  };

  const sentences = text.sentences.map((sentence, index): Sentence => {
    const at = { file: text.name, line: sentence.line, sentence: index };
    const words = mapped(sentence.words, (word, i) => renameWord(word, { ...at, word: i }));
    const result = words === sentence.words ? sentence : { ...sentence, words };
    if (only || sentence.unalignedGloss === undefined) return result;
    const unalignedGloss = sentence.unalignedGloss.replace(/\S+/g, (token) => {
      if (inLine(token) !== token) record(token, inLine(token), '', at);
      return inLine(token);
    });
    return unalignedGloss === sentence.unalignedGloss ? result : { ...result, unalignedGloss };
  });
  return { ...text, sentences };
}

/**
 * Renames glosses, and labels within them: `PST` changes in `go.PST` but not in `NPST`. The texts
 * that were given are not touched, so the result is a preview until it is saved.
 */
export function rename(texts: readonly Text[], renaming: Renaming): Renamed {
  assertValid(renaming);
  const found = new Map<string, Omit<Change, 'forms'> & { forms: Set<string> }>();
  let count = 0;
  const record: Recorder = (from, to, form, place) => {
    const change = entryIn(found, matchKey(from), () => ({
      from,
      to,
      forms: new Set<string>(),
      places: [],
    }));
    if (form) change.forms.add(form);
    change.places.push(place);
    count++;
  };
  const renamed = texts.map((text) => renameText(text, renaming, record));
  const changes = [...found.values()]
    .map((change) => ({ ...change, forms: [...change.forms] }))
    .sort((a, b) => b.places.length - a.places.length);
  return { texts: renamed, changes, count };
}
