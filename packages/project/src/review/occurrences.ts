import { copyWord, formatSegmentation, matchKey, otherValues } from '@glosskit/igt-format';
import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { isMorphLine, withValue } from '../lines.js';
import type { Project, ProjectPlace } from '../project.js';
import { analysisKey, isReviewed, keyOf, keysOf, splitMarks, stemOf } from './words.js';

export interface Occurrence {
  place: ProjectPlace;
  sentence: Sentence;
  word: Word;
}

/** Occurrences of one word that an analysis could replace together. */
export interface OccurrenceGroup {
  /** What a person gave them. Missing where it agrees with the new analysis as far as it goes. */
  analysis?: Word;
  isInOpenText: boolean;
  places: ProjectPlace[];
}

/** The sentences of a text with their words as they are shown: a model may set punctuation apart. */
export type Divider = (sentence: Sentence) => Sentence;

function* occurrencesOf(key: string, project: Project, divided: Divider): Generator<Occurrence> {
  for (const { id, sentences } of project.texts) {
    for (let at = 0; at < sentences.length; at++) {
      const sentence = divided(sentences[at]);
      if (sentence.unalignedGloss !== undefined) continue;
      const keys = keysOf(sentence);
      for (let word = keys.indexOf(key); word >= 0; word = keys.indexOf(key, word + 1)) {
        yield { place: { text: id, sentence: at, word }, sentence, word: sentence.words[word] };
      }
    }
  }
}

function agreesWith(analysed: Word, { morphs, gloss }: Word): boolean {
  const agrees = (morph: Morph, i: number): boolean =>
    matchKey(morph.form) === matchKey(analysed.morphs[i].form) &&
    (morph.gloss === undefined || morph.gloss === analysed.morphs[i].gloss);
  if (gloss !== undefined) return false;
  return morphs.length === 0 || (morphs.length === analysed.morphs.length && morphs.every(agrees));
}

/** Some corpora keep punctuation on the segmentation line, and it must not be copied. */
function marksFit(analysed: Word, { form }: Word): boolean {
  const marksOf = (token: string): string => splitMarks(token).with(1, ' ').join('');
  const own = marksOf(formatSegmentation(analysed.morphs));
  return own === ' ' || own === marksOf(form);
}

/** Where else the word stands without this analysis. Unreviewed groups come first. */
export function otherOccurrences(
  project: Project,
  here: ProjectPlace,
  analysed: Word,
  divided: Divider,
): OccurrenceGroup[] {
  const groups = new Map<string, OccurrenceGroup>();
  const own = analysisKey(analysed);
  for (const { place, word } of occurrencesOf(keyOf(analysed), project, divided)) {
    const isInOpenText = place.text === here.text;
    if (isInOpenText && place.sentence === here.sentence && place.word === here.word) continue;
    const key = analysisKey(word);
    if ((key === own && isReviewed(word)) || !marksFit(analysed, word)) continue;
    const analysis = !isReviewed(word) && agreesWith(analysed, word) ? undefined : word;
    const name = [!!analysis, !isInOpenText, analysis && key].join();
    const group = groups.get(name) ?? { analysis, isInOpenText, places: [] };
    groups.set(name, group);
    group.places.push(place);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

/** The word with another's analysis. What a person gave it on other lines stays where it can. */
export function withAnalysisOf(analysed: Word, word: Word): Word {
  let result: Word = { ...copyWord(analysed), form: word.form };
  const keepsMorph = (place: number): boolean => {
    const [own, next] = [word.morphs[place], analysed.morphs.at(place)];
    return own.form === next?.form && (own.gloss === undefined || own.gloss === next.gloss);
  };
  for (const { line, place, text } of otherValues(word)) {
    if (line === 'entry') {
      if (keepsMorph(place)) result.morphs[place].lexeme = word.morphs[place].lexeme;
    } else if (!isMorphLine(line) || keepsMorph(place))
      result = withValue(result, { line, place }, text);
  }
  return result;
}

function take<T>(count: number, items: Iterable<T>, test: (item: T) => boolean): T[] {
  const taken: T[] = [];
  for (const item of items) if (test(item) && taken.push(item) === count) break;
  return taken;
}

function* wordsWithMorph({ form, gloss }: Morph, project: Project): Generator<Occurrence> {
  const isSame = (morph: Morph): boolean => morph.gloss === gloss && morph.form === form;
  for (const { id, sentences } of project.texts) {
    for (let at = 0; at < sentences.length; at++) {
      const sentence = sentences[at];
      const word = sentence.words.findIndex(({ morphs }) => morphs.some(isSame));
      if (word >= 0)
        yield { place: { text: id, sentence: at, word }, sentence, word: sentence.words[word] };
    }
  }
}

/** Other sentences in which a person gave the word this analysis or, failing that, its stem. */
export function supportingExamples(
  project: Project,
  here: ProjectPlace,
  word: Word,
  count = 3,
): Occurrence[] {
  const isElsewhere = ({ place }: Occurrence): boolean =>
    place.text !== here.text || place.sentence !== here.sentence;
  const key = analysisKey(word);
  const same = take(
    count,
    occurrencesOf(keyOf(word), project, (sentence) => sentence),
    (found) => isElsewhere(found) && isReviewed(found.word) && analysisKey(found.word) === key,
  );
  const stem = stemOf(word);
  if (same.length > 0 || stem?.gloss === undefined) return same;
  return take(count, wordsWithMorph(stem, project), isElsewhere);
}
