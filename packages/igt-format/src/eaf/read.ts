import { isPunctuation, splitAtSpaces } from '../labels.js';
import type { Languages, Sentence, Word } from '../model.js';
import { withoutBlanks } from '../shared/choices.js';
import { lettersOf, similarity } from '../shared/evidence/index.js';
import { piecesOf } from '../shared/evidence/profile.js';
import { SYNTHETIC } from '../shared/guess-notes.js';
import { groupItems } from '../shared/items.js';
import { isLineKey, readToken } from '../shared/other-lines.js';
import { applyNote } from '../shared/read-back.js';
import { parseTiers, type Tiers } from '../tiers.js';
import {
  descendantsOn,
  idText,
  isUnder,
  sharedParent,
  slotsOf,
  timeOf,
  valueAt,
  valueOn,
  type Annotation,
  type Tier,
} from './graph.js';
import type { Layout } from './layout.js';
import { languageOf, speakerOf, type Key } from './names.js';
import { applyMarkOf, readWord, type TierWord } from './read-word.js';

export interface Utterance {
  layout: Layout;
  annotation: Annotation;
}

export interface TierSentence {
  sentence: Sentence;
  words: TierWord[];
}

export const UNGRAMMATICAL = 'ungrammatical';

/** A silence that has an annotation of its own, as forced alignment leaves it. */
const isPause = (value: string): boolean => value === '<p:>';

export const lineOn = ({ annotation, layout }: Utterance, key: Key): string =>
  valueOn(annotation, layout.tiers.get(key), ' ');

export const linesOf = (utterance: Utterance): Tiers => ({
  text: lineOn(utterance, 'text'),
  segmentation: lineOn(utterance, 'morph'),
  gloss: lineOn(utterance, 'gloss'),
});

/** The words that have the tokens of a line, which may leave out punctuation. */
export function wordsWith(words: readonly Word[], count: number): readonly Word[] {
  const spoken = count === words.length ? words : words.filter(({ form }) => !isPunctuation(form));
  return count === spoken.length ? spoken : [];
}

function readLines(utterance: Utterance): Sentence {
  const sentence = parseTiers(linesOf(utterance));
  for (const key of utterance.layout.tiers.keys()) {
    if (!isLineKey(key)) continue;
    const tokens = splitAtSpaces(lineOn(utterance, key));
    wordsWith(sentence.words, tokens.length).forEach((word, i) => readToken(word, key, tokens[i]));
  }
  return sentence;
}

/** Gathers morphs that have no marks into the words of a line above them, by its marks or its letters. */
function groupsByText(forms: readonly string[], text: string): number[][] | undefined {
  const tokens = splitAtSpaces(text);
  const groupsWhere = (
    isWhole: (token: string, group: number[]) => boolean,
  ): number[][] | undefined => {
    const groups: number[][] = [];
    let next = 0;
    for (const token of tokens.filter((own) => !isPunctuation(own))) {
      while (next < forms.length && isPunctuation(forms[next])) groups.push([next++]);
      const group: number[] = [];
      while (next < forms.length && (group.length === 0 || !isWhole(token, group)))
        group.push(next++);
      if (!isWhole(token, group)) return undefined;
      groups.push(group);
    }
    while (next < forms.length && isPunctuation(forms[next])) groups.push([next++]);
    return next === forms.length ? groups : undefined;
  };
  return (
    groupsWhere((token, group) => group.length === piecesOf(token).length) ??
    groupsWhere(
      (token, group) =>
        group.reduce((sum, i) => sum + lettersOf(forms[i]).length, 0) >= lettersOf(token).length,
    )
  );
}

function groupsOf(
  items: Annotation[],
  { tiers, items: kind }: Layout,
  text: string,
): Annotation[][] {
  if (kind !== 'morphs') return items.map((item) => [item]);
  const cells = items.map((item) => ({
    form: item.value,
    gloss: valueAt(item, tiers.get('gloss')),
  }));
  let groups = groupItems(cells, kind);
  if (groups.length === items.length) {
    const forms = cells.map(({ form }) => form);
    groups =
      groupsByText(forms, items.at(0)?.parent?.value ?? '') ?? groupsByText(forms, text) ?? groups;
  }
  return groups.map((group) => group.map((i) => items[i]));
}

/** The text's own spelling of each word whose morphs, joined, are another. */
function spellingsOf(groups: Annotation[][], text: string): (string | undefined)[] {
  const joined = groups.map((group) => group.map(({ value }) => value).join(''));
  const tokens = splitAtSpaces(text).filter((token) => !isPunctuation(token));
  if (tokens.length !== joined.filter((form) => !isPunctuation(form)).length) return [];
  const lettersIn = (form: string): string =>
    form.replace(/[^\p{L}\p{N}\p{M}]/gu, '').toLowerCase();
  let next = 0;
  return joined.map((form) => {
    const token = isPunctuation(form) ? form : tokens[next++];
    const [own, written] = [lettersIn(form), lettersIn(token)];
    return own !== written && similarity(own, written) >= 0.4 ? token : undefined;
  });
}

function readWords(utterance: Utterance): TierSentence {
  const { annotation, layout } = utterance;
  const items = descendantsOn(annotation, layout.tiers.get('word')).filter(({ value, children }) =>
    value ? !isPause(value) : children?.length,
  );
  const written = lineOn(utterance, 'text');
  const groups = groupsOf(items, layout, written);
  const spellings = layout.items ? spellingsOf(groups, written) : [];
  const words = groups.map((group, i) => readWord(group, layout, spellings[i]));
  const sentence: Sentence = { text: written, words: words.map(({ word }) => word) };
  sentence.text ||= sentence.words.map(({ form }) => form).join(' ');
  if (words.length === 0 && written !== '') {
    sentence.words = splitAtSpaces(written).map((form) => ({ form, morphs: [] }));
    sentence.provisionalWords = true;
  }
  const gloss = layout.tiers.get('gloss');
  if (gloss && layout.shape === 'items' && !isUnder(gloss, items.at(0)?.tier ?? gloss)) {
    const parent = sharedParent(items[0], gloss);
    const count = descendantsOn(parent, gloss).length;
    if (count > 0 && count !== descendantsOn(parent, items[0].tier).length)
      sentence.unalignedGloss = valueOn(parent, gloss, ' ');
  }
  return { sentence, words };
}

/** Reads a sentence's words as if nothing were marked. */
export const readUnmarked = (utterance: Utterance): TierSentence =>
  utterance.layout.shape === 'lines'
    ? { sentence: readLines(utterance), words: [] }
    : readWords(utterance);

export function languagesOf({ tiers }: Layout): Languages {
  return withoutBlanks({
    text: languageOf(tiers.get('text')) ?? languageOf(tiers.get('word')),
    gloss: languageOf(tiers.get('gloss')),
    translation: languageOf(tiers.get('translation')),
  });
}

export function readSentence(utterance: Utterance): TierSentence {
  const { annotation, layout } = utterance;
  const read = readUnmarked(utterance);
  const { sentence, words } = read;
  if (layout.shape === 'lines') applyNote(sentence, lineOn(utterance, 'guess'));
  for (const word of words) applyMarkOf(word, layout);
  const [translation, unaligned] = [
    lineOn(utterance, 'translation'),
    lineOn(utterance, 'unaligned'),
  ];
  if (translation) sentence.translation = translation;
  if (unaligned) sentence.unalignedGloss = unaligned;
  for (const status of splitAtSpaces(lineOn(utterance, 'status')))
    if (status === SYNTHETIC || status === UNGRAMMATICAL) sentence[status] = true;
  sentence.id = lineOn(utterance, 'reference') || idText(annotation.id);
  sentence.line = annotation.line;
  const speaker =
    speakerOf(layout.tiers.get('word') ?? layout.sentence) ?? speakerOf(layout.sentence);
  if (speaker) sentence.speaker = speaker;
  const [from, to] = annotation.slots ?? [];
  if (from?.isTimed && to?.isTimed) sentence.time = { start: from.time, end: to.time };
  const languages = languagesOf(layout);
  if (Object.keys(languages).length > 0) sentence.languages = languages;
  return read;
}

/** Every speaker's sentences, in the order in which they were spoken. */
export function utterancesOf(layouts: readonly Layout[]): Utterance[] {
  const inOrder = (tier: Tier): Annotation[] =>
    tier.parent
      ? inOrder(tier.parent).flatMap((parent) => descendantsOn(parent, tier))
      : tier.annotations;
  const placeOf = ({ annotation }: Utterance): number => slotsOf(annotation)?.[0].start ?? 0;
  return layouts
    .flatMap((layout) => inOrder(layout.sentence).map((annotation) => ({ layout, annotation })))
    .filter(({ annotation }) => !isPause(annotation.value))
    .sort((a, b) => timeOf(a.annotation, 0) - timeOf(b.annotation, 0) || placeOf(a) - placeOf(b));
}
