// Features that name no particular morph or gloss, and so carry over to new ones. The last argument
// of `measure` is a prior: common sense, which matters while a corpus is too small to teach it.

import type { Sense } from '../corpus/lexicon.js';
import { nearest } from '../corpus/translation.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashNames, mix, mix3 } from '../engine/hash.js';
import type { Candidate } from './candidates.js';
import { COMMON, NEW, type Site } from './site.js';

const SENSE = hashNames('share', 'rank', 'lift', 'inContext');
const MENTION = hashNames('associated', 'named', 'exactly', 'namedAfar', 'namedTwice');
const NONE = hashNames(
  'none',
  'noneByCount',
  'noneByLogCount',
  'singletons',
  'untranslated',
  'noneInNewContext',
);
const NONE_WITH = hashNames('noneSlot', 'noneLength', 'noneShape', 'noneTranslation');

/** An affix this common has weights of its own for translation words. */
const COMMON_AFFIX = 30;

/** How often the morph had this gloss, in all and in contexts like this one. */
export function describeSense(sink: FeatureSink, site: Site, sense: Sense, rank: number): void {
  const { contexts, totals } = site;
  const share = sense.count / (site.morphCount + 0.5);
  sink.measure(SENSE.share, Math.log(share), 0.5);
  sink.measure(mix3(SENSE.rank, Math.min(rank, 3), countBucket(site.morphCount)), 1);
  for (let i = 0; i < contexts.length; i++) {
    if (totals[i] === 0) continue;
    const here = site.scene.knowledge.lexicon.contextCount(contexts[i], sense);
    sink.measure(mix(SENSE.lift, i), Math.log((here + share) / (totals[i] + 1) / share), 0.15);
    sink.measure(mix3(SENSE.inContext, i, Math.min(countBucket(totals[i]), 4)), here / totals[i]);
  }
}

/** Whether the translation mentions the gloss, in so many words or by habit. */
export function describeMention(
  sink: FeatureSink,
  site: Site,
  { gloss, sense, term }: Candidate,
): void {
  const { scene, at, familiarity, expected } = site;
  const { translation } = scene.passage;
  const count = sense?.count ?? 0;
  if (translation.length === 0 || (count === 0 && term)) return;
  if (!gloss.isLexical && (count === 0 || count >= COMMON_AFFIX)) return;
  const kind = mix(familiarity, count > 0 ? 1 : 0);
  const { named, strongest } = scene.translation.mentionOf(gloss);
  sink.measure(mix3(MENTION.associated, kind, gloss.isLexical ? 1 : 0), strongest, 1);

  const position = nearest(named, expected);
  if (position < 0) return;
  const found = gloss.terms.filter(({ root }) => scene.translation.roots.includes(root));
  sink.measure(mix(MENTION.named, kind), found.length / gloss.terms.length, 1.5);
  if (translation[position].key === gloss.text) sink.measure(mix(MENTION.exactly, kind), 1);
  sink.measure(
    mix(MENTION.namedAfar, kind),
    Math.abs(position - expected) / translation.length,
    -1,
  );
  if (familiarity === COMMON) return;
  sink.measure(mix(MENTION.namedTwice, kind), scene.naming.namedByOther(position, at), -1);
}

/** The features of "none of these", which keeps the other probabilities honest. */
export function describeNone(
  sink: FeatureSink,
  site: Site,
  candidates: readonly Candidate[],
): void {
  const { scene, token, morphCount, familiarity, totals } = site;
  let singletons = 0;
  for (const { sense } of candidates) if (sense?.count === 1) singletons++;
  sink.measure(mix(NONE.none, familiarity), 1, familiarity === NEW ? 1.5 : -1);
  sink.measure(mix(NONE.noneByCount, countBucket(morphCount)), 1);
  sink.measure(mix(NONE.noneByLogCount, familiarity), Math.log(morphCount + 1), -0.5);
  if (scene.passage.translation.length === 0) sink.measure(mix(NONE.untranslated, familiarity), 1);
  sink.measure(NONE.singletons, Math.log((singletons + 0.5) / (morphCount + 0.5)), 0.3);
  for (let i = 0; i < Math.min(5, totals.length); i++) {
    if (totals[i] === 0) sink.measure(mix3(NONE.noneInNewContext, familiarity, i), 1);
  }
  sink.add(mix3(NONE_WITH.noneSlot, familiarity, token.slot));
  sink.add(mix3(NONE_WITH.noneLength, familiarity, Math.min(token.form.key.length, 6)));
  sink.add(mix3(NONE_WITH.noneShape, familiarity, token.word.surface.shape));
  sink.add(
    mix3(NONE_WITH.noneTranslation, familiarity, countBucket(scene.passage.translation.length)),
  );
}
