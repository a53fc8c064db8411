import { GlosskitError } from '@glosskit/core';
import { GAP, matchKey, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { citedMorph } from './attachment.js';
import { runsOf } from './gloss-parts.js';
import { entryIn, remembered } from './tally.js';
import { bareForm, type Place, type Text } from './texts.js';

export interface Renaming {
  /** Old and new glosses or labels. They apply at once, so two can swap. */
  glosses: readonly { from: string; to: string }[];
  /** Only on this morph. `-ler` and `ni-` also say on which side it attaches. */
  morph?: string;
  /** Only whole glosses, so that `go` leaves `go.out` alone. */
  whole?: boolean;
}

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

function assertValid({ glosses }: Renaming): void {
  const refuse = (message: string, remedy: string): never => {
    throw new GlosskitError({ code: 'bad-renaming', message, remedy });
  };
  if (glosses.length === 0) refuse('There is nothing to rename.', 'Give an old and a new gloss.');
  const seen = new Set<string>();
  for (const { from, to } of glosses) {
    if ([from, to].some((gloss) => !gloss || gloss === GAP || /^\s|\s$|\p{Cc}/u.test(gloss))) {
      refuse(
        `"${from}" cannot be renamed to "${to}".`,
        'Give two glosses, each on one line and with no space at either end.',
      );
    }
    if (seen.has(matchKey(from))) refuse(`"${from}" is renamed twice.`, 'Give it one new name.');
    seen.add(matchKey(from));
  }
}

/** Whether the text spells its accents apart from their letters, so that a new gloss should too. */
function isDecomposed({ sentences }: Text): boolean {
  let balance = 0;
  for (const { text, translation = '', words } of sentences) {
    const glosses = words.flatMap(({ morphs }) => morphs.map(({ gloss }) => gloss));
    const line = [text, translation, ...glosses].join(' ');
    balance += Number(line !== line.normalize('NFC')) - Number(line !== line.normalize('NFD'));
  }
  return balance > 0;
}

function glossRenamer(text: Text, { glosses, whole }: Renaming): (gloss: string) => string {
  const hasAccents = glosses.some(({ to }) => to.normalize('NFC') !== to.normalize('NFD'));
  const form = hasAccents && isDecomposed(text) ? 'NFD' : 'NFC';
  const names = new Map(glosses.map(({ from, to }) => [matchKey(from), to.normalize(form)]));
  return remembered((gloss) => {
    const entire = names.get(matchKey(gloss));
    if (entire !== undefined || whole) return entire ?? gloss;
    let [result, done] = ['', 0];
    for (const [start, end] of runsOf(gloss)) {
      const name = start >= done && names.get(matchKey(gloss.slice(start, end)));
      if (!name) continue;
      // In `3SG` nothing but the digit keeps the two parts apart.
      const fusesLeft = /\p{N}/u.test(gloss[start - 1] ?? '') && !/^\p{L}/u.test(name);
      const fusesRight = /\p{L}/u.test(gloss[end] ?? '') && !/^\p{N}+$/u.test(name);
      if (fusesLeft || fusesRight) continue;
      result += gloss.slice(done, start) + name;
      done = end;
    }
    return result + gloss.slice(done);
  });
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
