// Finds the tiers that divide sentences into words, and words into morphs.
import { ambiguous, type TierOptions } from '../shared/choices.js';
import type { Line } from '../shared/evidence/lines.js';
import { isAssociation, type Tier } from './graph.js';
import { baseName, isNamedBy, ownKey, speakerOf } from './names.js';
import {
  anchorOf,
  associates,
  isEmpty,
  linesUnder,
  roleOf,
  spacedShare,
  subdivisions,
} from './samples.js';

const FORMS = ['text', 'words', 'morph'];

/** How surely a tier holds the words of the sentences on `anchor`, or 0 if it does not. */
function wordScore(tier: Tier, anchor: Tier): number {
  if (ownKey(tier)) return ownKey(tier) === 'word' ? 10 : 0;
  const role = roleOf(tier);
  const isNamed = FORMS.includes(role ?? '');
  const below = subdivisions(tier);
  if (spacedShare(tier) > 0.25 || (role === 'text' && below.some((own) => roleOf(own) === 'words')))
    return 0;
  const depth = Number(below.length > 0) + Number(tier.children.length > 0) / 2;
  const name = (isNamed ? 0.2 : 0) + (role === 'morph' ? 0 : 0.1);
  if (isEmpty(tier)) return isNamed ? name + depth / 10 : 0;
  const [above, beneath] = [associates(anchor), [...below, ...associates(tier).slice(1)]];
  const [line, ...others] = linesUnder(anchor, [tier, ...above, ...beneath]);
  const [texts, parts] = [others.slice(0, above.length), others.slice(above.length)];
  const isLabelled = ({ profile }: Line): boolean => profile.labels > 0.1;
  const siblings = subdivisions(anchor).filter(
    (other) => other !== tier && speakerOf(other) === speakerOf(tier),
  );
  const [own, ...beside] = siblings.length > 0 ? linesUnder(anchor, [tier, ...siblings]) : [];
  const isGlossed = beside.some((other) => isLabelled(other) && own.fit(other).cells > 0.7);
  if (texts.some((text) => text.isWording && line.spells(text)))
    return 3 + depth + name + Number(isGlossed) / 2;
  if (!line.isWording || (role && !isNamed)) return 0;
  const isLikely =
    isNamed ||
    (line.profile.labels < 0.25 &&
      (parts.some((part) => line.spells(part) || isLabelled(part) || part.named('gloss') > 0) ||
        texts.some((text) => text.fit(line).trials > 1 && text.fit(line).cells > 0.7)));
  return isLikely ? 1 + depth + name : 0;
}

export function wordTiersUnder(anchor: Tier, options: TierOptions): Tier[] {
  const below = subdivisions(anchor);
  const named = below.filter((tier) => isNamedBy(options.wordTier, tier));
  if (named.length > 0) return named;
  const deeper = (): Tier[] => below.flatMap((tier) => wordTiersUnder(tier, options));
  const hasNamed = (tier: Tier): boolean =>
    isNamedBy(options.wordTier, tier) || tier.children.some(hasNamed);
  if (below.some(hasNamed)) return deeper();
  // Several speakers may hang from one tier; two word tiers of one speaker are a real choice.
  const scores = new Map(below.map((tier) => [tier, wordScore(tier, anchor)]));
  const words = below.filter((tier) => {
    const rivals = below.filter((other) => speakerOf(other) === speakerOf(tier));
    const most = Math.max(...rivals.map((other) => scores.get(other) ?? 0));
    const tied = rivals.filter((other) => most > 0 && scores.get(other) === most);
    if (tied.length > 1 && !tied.every(isEmpty))
      throw ambiguous('tier holds the words', 'wordTier', tied.map(baseName));
    return tied.at(0) === tier;
  });
  return words.length > 0 ? words : deeper();
}

/** Whether a top tier holds the words of another's sentences, as a program aligns them. */
export function dividesByTime(words: Tier, text: Tier): boolean {
  if (words.annotations.length < 1.5 * text.annotations.length || spacedShare(words) > 0.1)
    return false;
  const [line, ...texts] = linesUnder(text, [words, ...associates(text)]);
  return texts.some((own) => own.profile.length > 1.2 && line.spells(own));
}

export function morphTierOf(word: Tier, options: TierOptions): Tier | undefined {
  const candidates = [...subdivisions(word), ...associates(word).slice(1)];
  const given = candidates.find((tier) => isNamedBy(options.morphTier, tier));
  if (given ?? isNamedBy(options.morphTier, word)) return given;
  const own = candidates.find((tier) => ownKey(tier) === 'morph');
  if (own) return own;
  const others = candidates.filter((tier) => !ownKey(tier) && !isNamedBy(options.glossTier, tier));
  const [words, ...lines] = linesUnder(anchorOf(word.parent ?? word), [word, ...others]);
  const scores = lines.map((line, i): number => {
    const tier = others[i];
    const isDivided = !isAssociation(tier);
    const [name, depth] = [Number(roleOf(tier) === 'morph'), Number(tier.children.length > 0) / 2];
    if (line.profile.filled === 0) return name && name + depth;
    const isFiner = line.finerBy(words) > 1.02;
    if (line.spells(words) && (isFiner || (isDivided && depth > 0) || name > 0))
      return 2 + name + depth + Number(isDivided) / 4 - (line.hint.role && !name ? 1 : 0);
    // Morphs may be in another script, or far from the spelling.
    const isUnnamed = !line.hint.role && isDivided && depth > 0 && line.profile.labels < 0.15;
    return name > 0 && line.profile.labels < 0.4 ? 1 + name + depth : Number(isUnnamed);
  });
  const tied = others.filter((_, i) => scores[i] > 0 && scores[i] === Math.max(...scores));
  if (tied.length > 1 && !tied.every(isEmpty))
    throw ambiguous('tier holds the morphs', 'morphTier', tied.map(baseName));
  return tied.at(0);
}
