import { isGuessed } from '../guesses.js';
import { isPunctuation, matchKey } from '../labels.js';
import { formatGloss } from '../leipzig.js';
import type { Morph, Sentence, Word } from '../model.js';
import { sameWord } from '../shared/same-word.js';
import { isModels } from '../values.js';
import { compareValues } from './compare-values.js';
import { Differences, type Difference } from './differences.js';

const lettersOf = (text: string): string =>
  matchKey(text)
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '')
    .toLowerCase();

const sameLetters = (a: string, b: string): boolean => a === b || lettersOf(a) === lettersOf(b);

const hasGloss = ({ gloss, morphs }: Word): boolean =>
  gloss !== undefined || morphs.some((morph) => morph.gloss !== undefined);

const isBare = ({ form }: Word | Morph): boolean => form === '' || isPunctuation(form);

/** Formats keep, drop and attach punctuation as they like. */
const isMark = (word: Word): boolean => isBare(word) && word.morphs.every(isBare);

const isUndivided = ({ form, morphs }: Word): boolean =>
  morphs.length === 0 || (morphs.length === 1 && sameLetters(morphs[0].form, form));

function compareMorphs(meant: Word, read: Word, differences: Differences): void {
  const isGuess = isModels(meant);
  meant.morphs.forEach((morph, i) => {
    const { form, boundary, infix, gloss } = read.morphs[i];
    if (!differences.text('morphs', morph.form, form, isGuess))
      differences.note('morphs', 'wrong', isGuess);
    else if (i > 0 && (morph.boundary || '-') !== (boundary || '-'))
      differences.note('kinds of boundary', 'wrong', isGuess);
    else if (morph.infix && morph.infix.offset !== infix?.offset)
      differences.note('places of infixes', 'lost', isGuess);
    if (!differences.text('glosses', morph.gloss, gloss, isModels(morph)))
      differences.note('glosses', 'wrong', isModels(morph));
    else if (morph.gloss) differences.origin(isModels(morph), isModels(read.morphs[i]));
  });
  if (!differences.text('glosses', meant.gloss, read.gloss)) differences.note('glosses', 'wrong');
  if (meant.morphs.length > 0) differences.origin(isGuess, isModels(read));
}

function wholeGloss(word: Word): string {
  return (
    word.gloss ?? (word.morphs.length === 1 ? word.morphs[0].gloss : undefined) ?? formatGloss(word)
  );
}

/** One of the two has no morphs of its own, so only the gloss of the whole word can agree. */
function compareWholeWords(meant: Word, read: Word, differences: Differences): void {
  const isGuess = meant.morphs.some(isModels);
  if (!isUndivided(read)) differences.note('morphs', 'wrong', isModels(meant));
  else if (!isUndivided(meant))
    differences.note('segmentations', hasGloss(read) ? 'lost' : 'wrong', isModels(meant));
  if (!differences.text('glosses', wholeGloss(meant), wholeGloss(read), isGuess))
    differences.note('glosses', 'wrong', isGuess);
  else differences.origin(isGuess, read.morphs.some(isModels));
}

function compareWord(meant: Word, read: Word, differences: Differences): void {
  if (sameWord(meant, read)) return;
  const { morphs, gloss } = meant;
  const isAlike = morphs.length === read.morphs.length && !gloss === !read.gloss;
  const isRespelt = isAlike && morphs.length === 1 && morphs[0].form !== read.morphs[0].form;
  if (isAlike && !(isRespelt && !gloss && isUndivided(read)))
    compareMorphs(meant, read, differences);
  else compareWholeWords(meant, read, differences);
  compareValues(meant, read, differences);
}

/** Some formats keep spellings only in the text, and make a word's own from its morphs. */
function isSpellingKept({ form, morphs }: Word, read: Word, text: string): boolean {
  if (sameLetters(form, read.form) || lettersOf(text).includes(lettersOf(form))) return true;
  const sorted = (letters: string): string => [...lettersOf(letters)].sort().join('');
  return sorted(form) === sorted(morphs.map((morph) => morph.form).join(''));
}

function compareMark(meant: Word, read: Word | undefined, differences: Differences): void {
  if (!hasGloss(meant)) return;
  if (read && hasGloss(read)) compareWord(meant, read, differences);
  else if (formatGloss(meant) !== meant.form)
    differences.note('glosses of punctuation', 'lost', isGuessed(meant));
}

function compareWords(meant: Sentence, { words, text }: Sentence, differences: Differences): void {
  let next = 0;
  const isAtMark = (): boolean => next < words.length && isMark(words[next]);
  for (const word of meant.words) {
    if (word === words[next]) {
      next++;
      continue;
    }
    if (isMark(word)) {
      compareMark(word, isAtMark() ? words[next++] : undefined, differences);
      continue;
    }
    while (isAtMark()) next++;
    const read = words.at(next++);
    if (!read) return differences.note('words', 'wrong');
    if (!isSpellingKept(word, read, text)) differences.note('spellings of words', 'lost');
    compareWord(word, read, differences);
  }
  if (!words.slice(next).every(isMark)) differences.note('divisions into words', 'wrong');
}

/** Whether the two could be one sentence, whatever became of its analyses. */
export function isSameText(meant: Sentence, read: Sentence): boolean {
  if (meant.text === read.text) return true;
  const spellings = ({ text, words }: Sentence): string[] =>
    [text, words.map(({ form }) => form).join('')].map(lettersOf);
  const known = spellings(read);
  return spellings(meant).some((spelling) => known.includes(spelling));
}

const timeOf = ({ time }: Sentence): string | undefined => time && `${time.start} ${time.end}`;

/** Lists what of `meant` did not come back in `read`. */
export function differencesOf(meant: Sentence, read: Sentence): Difference[] {
  const differences = new Differences();
  compareWords(meant, read, differences);
  if (!sameLetters(meant.text, read.text)) differences.note('transcriptions', 'lost');
  differences.fact('translations', meant.translation, read.translation);
  differences.fact('gloss lines that do not align', meant.unalignedGloss, read.unalignedGloss);
  differences.fact('labels of sentences', meant.id, read.id);
  differences.fact('speakers', meant.speaker, read.speaker);
  differences.fact('times', timeOf(meant), timeOf(read));
  for (const [name, value] of Object.entries(meant.metadata ?? {}))
    differences.fact(`values of "${name}"`, value, read.metadata?.[name]);
  if (meant.ungrammatical && !read.ungrammatical) differences.note('stars of bad examples', 'lost');
  if (meant.synthetic && !read.synthetic)
    differences.note('marks of artificial sentences', 'approved');
  return differences.found;
}
