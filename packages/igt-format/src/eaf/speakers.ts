// Finds which tiers divide the recording into sentences.
import type { Problem } from '@glosskit/core';
import { ambiguous, type TierOptions } from '../shared/choices.js';
import { hintOf } from '../shared/evidence/index.js';
import { dividesByTime, wordTiersUnder } from './divisions.js';
import { coincide, during, isTimeAligned, type Tier } from './graph.js';
import { baseName, isNamedBy, ownKey, speakerOf } from './names.js';
import {
  anchorOf,
  associates,
  filledSample,
  isEmpty,
  linesUnder,
  roleOf,
  spacedShare,
  subdivisions,
} from './samples.js';

/** The tiers of one run of sentences, usually one speaker's. */
export interface Speech {
  sentence: Tier;
  word?: Tier;
  /** Other top tiers that go with it by time. */
  companions: Tier[];
}

/** Top tiers are compared in pairs, so only this many are. */
const MOST_TOPS = 100;

export const sentenceTiers = ({ sentence, companions }: Speech): Tier[] =>
  [sentence, ...companions].flatMap(associates);

const sizeOf = (tier: Tier): number =>
  tier.children.reduce((sum, child) => sum + sizeOf(child), tier.annotations.length);

/** Whether `other` is a top tier that says more about the sentences of `leader`. */
function accompanies(other: Tier, leader: Tier): boolean {
  if (!isTimeAligned(leader) || (isEmpty(other) && other.children.every(isEmpty))) return false;
  const isAnotherSpeaker =
    speakerOf(other) !== speakerOf(leader) && baseName(other) === baseName(leader);
  if (isAnotherSpeaker) return false;
  const shareOf = (own: Tier, top: Tier): number => {
    const sample = top.parent ? [] : own.annotations.slice(0, 200);
    const matched = sample.filter((one) => during(one, top).some((two) => coincide(one, two, 0.7)));
    return matched.length / (sample.length || 1);
  };
  return shareOf(leader, other) >= 0.6 || shareOf(other, leader) >= 0.8;
}

interface Candidate extends Speech {
  /** Whether a name, or a line that only speech has, shows that it is speech. */
  isSure: boolean;
  isEnglish: boolean;
}

function candidateOf(speech: Speech, hasSpeakers: boolean): Candidate | undefined {
  const tiers = sentenceTiers(speech);
  const lines = linesUnder(speech.sentence, tiers);
  const isText = (tier: Tier): boolean => roleOf(tier) === 'text' && !isEmpty(tier);
  const wordings = lines.filter(
    (line) => line.isWording && (!line.hint.role || line.named('text', 'words', 'morph')),
  );
  const isOwn = ownKey(speech.sentence) !== undefined;
  if (!isOwn && !tiers.some(isText) && wordings.length === 0) return undefined;
  const isDescribed = lines.some(
    (line) => line.profile.filled > 0 && line.named('translation', 'gloss'),
  );
  const isEnglish = wordings.every(({ profile }) => profile.english > 0.12);
  // Tiers of markers and comments often borrow the type of utterances, but have no speaker.
  const isByTypeAlone = (tier: Tier): boolean =>
    hasSpeakers && !speakerOf(tier) && !hintOf(baseName(tier)).role;
  const isNamed = tiers.some((tier) => isText(tier) && !isByTypeAlone(tier));
  return { ...speech, isSure: isOwn || isNamed || isDescribed, isEnglish };
}

const textNames = (speeches: readonly Speech[]): string[] =>
  speeches
    .flatMap(sentenceTiers)
    .filter((tier) => !isEmpty(tier))
    .map(baseName);

/** Of the runs that have no word tier, those that are speech. */
function spokenAmong(candidates: Candidate[], worded: Speech[], problems: Problem[]): Speech[] {
  const sure = [...worded, ...candidates.filter(({ isSure }) => isSure)];
  const isLike = ({ sentence }: Speech): boolean =>
    sure.some(({ sentence: model }) => {
      if (baseName(model) === baseName(sentence)) return true;
      // Every tier has the default type in some files, so there it tells nothing.
      const isTelling = !!speakerOf(sentence) && speakerOf(sentence) !== speakerOf(model);
      return model.type === sentence.type && isTelling;
    });
  if (sure.length === 0) {
    const foreign = candidates.filter(({ isEnglish }) => !isEnglish);
    const speakers = new Set(candidates.map(({ sentence }) => speakerOf(sentence)));
    if (speakers.size === candidates.length) return candidates;
    // They may all be speakers.
    const together =
      foreign.length > 1 ? [foreign.map(({ sentence }) => sentence.id).join(',')] : [];
    throw ambiguous('tier holds the text', 'textTier', [
      ...textNames([...foreign, ...candidates]),
      ...together,
    ]);
  }
  const spoken = candidates.filter((candidate) => candidate.isSure || isLike(candidate));
  const others = candidates.filter((candidate) => !spoken.includes(candidate));
  if (others.length > 0) {
    problems.push({
      code: 'unsure-choice',
      message: `It is not clear whether these tiers hold speech, and they were not read: ${textNames(others).join(', ')}.`,
      remedy: 'If they do, name every tier of text, with commas between them.',
      option: 'textTier',
      candidates: [...new Set(textNames([...others, ...sure]))],
    });
  }
  return spoken;
}

/** The tiers that could hold sentences: top tiers, and phrases within them. */
function anchorsFrom(tier: Tier): Tier[] {
  const phrases = subdivisions(tier).filter(
    (own) => spacedShare(own) > 0.25 || roleOf(own) === 'text',
  );
  const texts = phrases.filter((own) =>
    associates(own).some((line) => roleOf(line) === 'text' && !isEmpty(line)),
  );
  const hasOwnText = associates(tier).some((own) => roleOf(own) === 'text' && !isEmpty(own));
  return texts.length > 0 && !hasOwnText ? texts.flatMap(anchorsFrom) : [tier];
}

export function findSpeech(
  tiers: readonly Tier[],
  options: TierOptions,
  problems: Problem[],
): Speech[] {
  const tops = tiers.filter((tier) => !tier.parent && sizeOf(tier) > 0);
  const topOf = (tier: Tier): Tier => (tier.parent ? topOf(tier.parent) : tier);
  const compared = tops.length <= MOST_TOPS ? tops.filter((top) => !ownKey(top)) : [];
  const taken = new Set<Tier>();
  const gather = (sentence: Tier, word?: Tier): Speech[] => {
    if (taken.has(topOf(sentence))) return [];
    const companions = compared.filter(
      (top) => top !== topOf(sentence) && top !== word && accompanies(top, sentence),
    );
    for (const top of companions) taken.add(top);
    return [{ sentence, word, companions }];
  };
  const words = tops.flatMap((top) => {
    const text = compared.find(
      (other) => dividesByTime(top, other) && subdivisions(other).length === 0,
    );
    if (text) return { sentence: text, word: top };
    return wordTiersUnder(top, options).map((word) => ({
      sentence: anchorOf(word.parent ?? word),
      word,
    }));
  });
  words.sort((a, b) => sizeOf(b.word) - sizeOf(a.word));
  const worded = words.flatMap(({ sentence, word }) => gather(sentence, word));
  for (const { sentence, word } of words) taken.add(topOf(sentence)).add(topOf(word));

  const isText = (tier: Tier): boolean =>
    associates(tier).some((own) => isNamedBy(options.textTier, own));
  const rankOf = (tier: Tier): number => {
    const [line] = linesUnder(tier, [tier]);
    const name = line.named('text', 'id') - line.named('translation', 'note', 'other', 'gloss');
    return (
      4 * Number(isText(tier)) + name - line.profile.english + Number(spacedShare(tier) > 0.1) / 2
    );
  };
  const free = tops.filter((top) => !taken.has(top)).flatMap(anchorsFrom);
  const ranks = new Map(free.map((tier) => [tier, rankOf(tier)]));
  const rest = free
    .sort((a, b) => Number(ranks.get(b)) - Number(ranks.get(a)))
    .flatMap((anchor) => gather(anchor));
  const found =
    options.textTier === undefined
      ? [
          ...worded,
          ...spokenAmong(
            rest.flatMap((speech) => candidateOf(speech, tops.some(speakerOf)) ?? []),
            worded,
            problems,
          ),
        ]
      : [...worded, ...rest].filter((speech) =>
          [...sentenceTiers(speech), speech.word].some(
            (tier) => tier && isNamedBy(options.textTier, tier),
          ),
        );
  const filled = rest.flatMap(sentenceTiers).filter((tier) => filledSample(tier, 1).length > 0);
  if (found.length === 0 && filled.length > 0 && options.textTier === undefined)
    throw ambiguous('tier holds the text', 'textTier', filled.map(baseName));
  return found.sort((a, b) => tiers.indexOf(a.sentence) - tiers.indexOf(b.sentence));
}
