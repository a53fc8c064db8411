// Renames in a file's own characters. To learn which occurrences of the old name are glosses, each is
// given a numbered tag, and the tagged file is read: the format's reader shows where the tags land.
import { applyEdits, matchKey, type Edit, type Sentence, type Word } from '@glosskit/igt-format';
import { escapeXml } from '@glosskit/igt-format/xml';

/** A tag is all letters, so that no reader splits it off. Its digits are the letters a to j. */
const TAGS = /qzx([a-j]+)xzq/gi;
const tagOf = (index: number): string =>
  `qzx${`${index}`.replace(/\d/g, (digit) => 'abcdefghij'[+digit])}xzq`;

function tagsIn(texts: readonly (string | undefined)[]): number[] {
  return Array.from(texts.join(' ').matchAll(TAGS), ([, letters]) =>
    Number(letters.replace(/./g, (letter) => `${parseInt(letter, 20) - 10}`)),
  );
}

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The edits that would rename every occurrence, whether it is in a gloss or not. */
function possibleEdits(source: string, names: Map<string, string>, isXml: boolean): Edit[] {
  const spellings = new Map<string, string>();
  for (const [from, to] of names) {
    // LaTeX sets labels in small capitals, and spells them in lower case.
    if (!isXml) spellings.set(from.toLowerCase(), to.toLowerCase());
  }
  const escapes = isXml
    ? [escapeXml, (text: string) => escapeXml(text).replaceAll('&gt;', '>')]
    : [String];
  for (const [from, to] of names) {
    for (const escape of escapes) spellings.set(escape(from), escape(to));
  }
  const choices = [...spellings.keys()]
    .flatMap((from) => [from, from.normalize('NFD')])
    .sort((a, b) => b.length - a.length)
    .map((from) => {
      const before = /^\p{N}/u.test(from) ? '(?<!\\p{N})' : '';
      const after = /\p{N}$/u.test(from) ? '(?!\\p{N})' : '(?![\\p{L}\\p{M}\\p{N}])';
      return `${before}${escapeRegExp(from)}${after}`;
    });
  const markup = isXml ? '<[^<>]*>|&\\w+;' : '\\\\(?:begin|end)\\{[^{}]*\\}|\\\\[a-zA-Z]+';
  const pattern = new RegExp(`(?<![\\p{L}\\p{M}])(${choices.join('|')})|${markup}`, 'gu');
  const edits: Edit[] = [];
  for (const { 1: name, index } of source.matchAll(pattern)) {
    const text = name && spellings.get(matchKey(name));
    if (text) edits.push({ start: index, end: index + name.length, text });
  }
  return edits;
}

/** The texts of a tagged word that hold what differs between the word before and after. */
function changedTexts(tagged: Word, before: Word, after: Word): (string | undefined)[] {
  const ofMorphs = tagged.morphs.flatMap(({ gloss, lexeme }, i) =>
    before.morphs.at(i)?.gloss === after.morphs.at(i)?.gloss ? [] : [gloss, lexeme?.gloss],
  );
  // A word gloss that only repeats the morphs' glosses is not read as one, and changes with them.
  const repetition = before.meaning === undefined && ofMorphs.length > 0 ? tagged.meaning : '';
  return [...ofMorphs, repetition, before.gloss === after.gloss ? '' : tagged.gloss];
}

/** Returns a function that gives the source with the renamed glosses of some sentences. */
export function sourceRenamer(
  { source, sentences: originals }: { source: string; sentences: readonly Sentence[] },
  names: Map<string, string>,
  isXml: boolean,
  read: (source: string) => readonly Sentence[],
): (sentences: readonly Sentence[]) => string {
  const edits = possibleEdits(source, names, isXml);
  const tags = edits.map(({ end }, i) => ({ start: end, end, text: tagOf(i) }));
  const tagged = read(applyEdits(source, tags));
  return (sentences) => {
    const texts = tagged.slice(0, sentences.length).flatMap(({ words, unalignedGloss }, s) => {
      const [before, after] = [originals[s], sentences[s]];
      const own = words
        .slice(0, before.words.length)
        .flatMap((word, w) => changedTexts(word, before.words[w], after.words[w]));
      return before.unalignedGloss === after.unalignedGloss ? own : [...own, unalignedGloss];
    });
    const chosen = new Set(tagsIn(texts));
    return applyEdits(
      source,
      edits.filter((_, i) => chosen.has(i)),
    );
  };
}
