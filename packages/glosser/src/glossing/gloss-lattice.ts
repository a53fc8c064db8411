import type { Lexicon } from '../corpus/lexicon.js';
import { slotOf } from '../corpus/paradigms.js';
import type { Token } from '../corpus/passage.js';
import { glossOf, type Gloss } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { hashNames, mix, mix3 } from '../engine/hash.js';
import { proposeGlosses, type Candidate } from './candidates.js';
import { Surroundings, type Context } from './context.js';
import { describeGuess } from './guess-evidence.js';
import { describeMention, describeNone, describeSense, habitatOf } from './sense-evidence.js';
import { COMMON, siteOf, type Scene, type Site } from './site.js';

/** A morph's options in lattice order. `undefined` stands for "none of these". */
export type Options = (Gloss | undefined)[];

/** A morph seen this often is not expected to have a new gloss. */
const SETTLED = 40;
/** Gloss pairs are not weighed between two long lists of guesses. */
const MOST_EDGES = 400;

const WITH = hashNames(
  'sense',
  'gloss',
  'class',
  'label',
  'glosses',
  'classes',
  'into',
  'from',
  'attested',
  'affinity',
);

function crossWithContext(
  sink: FeatureSink,
  morph: number,
  candidate: Candidate,
  context: Context,
): void {
  const { gloss, count } = candidate;
  if (count > 0) {
    sink.cross(mix3(WITH.sense, morph, gloss.id), context.specific);
    sink.cross(mix(WITH.gloss, gloss.id), context.shared);
    sink.cross(mix(WITH.gloss, gloss.id), context.general);
  }
  const isPlainStem = gloss.isLexical && gloss.labels.length === 0;
  if (!isPlainStem && (gloss.isLexical || count === 0)) {
    sink.cross(mix(WITH.class, gloss.classId), context.general);
  }
  if (gloss.labels.length < 2 || count === 0) return;
  for (const label of gloss.labels) sink.cross(mix(WITH.label, label), context.general);
}

function describeNodes(
  sink: FeatureSink,
  site: Site,
  candidates: Candidate[],
  context?: Context,
): void {
  const habitat = habitatOf(site);
  for (const candidate of candidates) {
    if (candidate.count > 0) describeSense(sink, site, habitat, candidate);
    describeMention(sink, site, candidate);
    if (site.familiarity !== COMMON) describeGuess(sink, site, candidate);
    if (context) crossWithContext(sink, site.token.form.id, candidate, context);
    sink.endNode();
  }
  if (site.morphCount >= SETTLED) return;
  describeNone(sink, site, habitat, candidates);
  sink.endNode();
}

/** Whether a stem has taken an affix, or else how well its other affixes go with it. */
function fitBetween({ paradigms }: Lexicon, a: Gloss, b: Gloss): number {
  const [stem, slot] = a.isLexical ? [a, slotOf(b.id, 1)] : [b, slotOf(a.id, -1)];
  if (paradigms.has(stem, slot)) return WITH.attested;
  return mix(
    WITH.affinity,
    Math.max(-4, Math.min(3, Math.round(2 * paradigms.affinity(stem, slot)))),
  );
}

function describeEdges(
  sink: FeatureSink,
  lexicon: Lexicon,
  from: Options,
  to: Options,
  isInWord: boolean,
): void {
  const edges = from.length * to.length;
  const place = isInWord ? 1 : 0;
  for (const a of from) {
    for (const b of to) {
      if (a && b && edges > 1 && edges <= MOST_EDGES) {
        sink.addEdge(mix3(WITH.classes + place, a.classId, b.classId));
        if (isInWord && a.isLexical !== b.isLexical) sink.addEdge(fitBetween(lexicon, a, b));
        if (a.isLexical) sink.addEdge(mix3(WITH.from + place, a.id, b.classId));
        if (b.isLexical) sink.addEdge(mix3(WITH.into + place, a.classId, b.id));
        if (a.isLexical && b.isLexical) sink.addEdge(mix3(WITH.glosses + place, a.id, b.id));
      }
      sink.endEdge();
    }
  }
}

/**
 * Describes a sentence's lattice of glosses to `sink`. A morph to which `settledGloss` gives one
 * has no other option, and so constrains its neighbours.
 */
export function describeGlossLattice(
  scene: Scene,
  sink: FeatureSink,
  settledGloss?: (token: Token, at: number) => string | undefined,
): Options[] {
  const { tokens } = scene.passage;
  const sites = tokens.map((_, at) => siteOf(scene, at));
  const settled = tokens.map((token, at) => {
    const text = settledGloss?.(token, at);
    return text === undefined ? text : glossOf(text);
  });
  const candidates = sites.map((site) =>
    site.token.morph && !settled[site.at] ? proposeGlosses(site) : [],
  );
  const options = candidates.map((list, at): Options => {
    if (list.length === 0) return [settled[at]];
    const glosses: Options = list.map((candidate) => candidate.gloss);
    if (sites[at].morphCount < SETTLED) glosses.push(undefined);
    return glosses;
  });

  const usual = sites.map(({ entry, at }) => settled[at] ?? entry?.senses[0].gloss);
  const surroundings = new Surroundings(scene.passage, usual);
  sink.begin(options.map((list) => list.length));
  candidates.forEach((list, at) => {
    if (options[at].length === 1) sink.endNode();
    else
      describeNodes(
        sink,
        sites[at],
        list,
        list.length > 1 ? surroundings.contextOf(at) : undefined,
      );
  });
  for (let at = 1; at < tokens.length; at++) {
    describeEdges(
      sink,
      scene.knowledge.lexicon,
      options[at - 1],
      options[at],
      tokens[at].word === tokens[at - 1].word,
    );
  }
  return options;
}
