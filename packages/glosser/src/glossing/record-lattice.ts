import type { Gloss } from '../corpus/vocabulary.js';
import type { FeatureRecorder } from '../engine/recorder.js';
import { proposeGlosses } from './candidates.js';
import { Surroundings } from './context.js';
import { areLinked, describeCandidate, describeInContext, describePair } from './evidence.js';
import { mayBeNone, onlyGloss } from './evidence.js';
import { describeNone } from './sense-evidence.js';
import { COMMON, MorphInContext, type SentenceToGloss } from './in-context.js';

/** A morph's options in lattice order. `undefined` stands for "none of these". */
type Options = (Gloss | undefined)[];

/** A morph with no choice has one node, without features. */
function recordOnly(recorder: FeatureRecorder, gloss: Gloss | undefined): Options {
  recorder.endNode();
  return [gloss];
}

function recordNodes(
  recorder: FeatureRecorder,
  sentence: SentenceToGloss,
  at: number,
  surroundings: () => Surroundings,
  guesses: boolean,
): Options {
  if (!sentence.passage.tokens[at].morph) return recordOnly(recorder, undefined);
  const only = onlyGloss(sentence, at);
  if (only) return recordOnly(recorder, only);
  const familiarity = sentence.familiarityAt(at);
  if (!guesses && familiarity !== COMMON)
    return recordOnly(recorder, sentence.passage.tokens[at].gloss);
  const morph = new MorphInContext(sentence, at, familiarity);
  const candidates = proposeGlosses(morph);
  if (candidates.length === 1 && !mayBeNone(morph))
    return recordOnly(recorder, candidates[0].gloss);
  const context = candidates.length > 1 ? surroundings().contextOf(at) : undefined;
  const options: Options = [];
  for (const candidate of candidates) {
    describeCandidate(recorder, morph, candidate);
    if (context) describeInContext(recorder, morph, candidate, context);
    recorder.endNode();
    options.push(candidate.gloss);
  }
  if (!mayBeNone(morph)) return options;
  describeNone(recorder, morph, candidates);
  recorder.endNode();
  options.push(undefined);
  return options;
}

/** Flags the corpus's gloss if it is an option, or else "none of these", or else every option. */
function pushAgreement(flags: number[], options: Options, gloss: Gloss | undefined): void {
  let right = gloss ? options.findIndex((option) => option?.id === gloss.id) : -1;
  if (gloss && right < 0) right = options.indexOf(undefined);
  for (let i = 0; i < options.length; i++) flags.push(right < 0 || i === right ? 1 : 0);
}

/** Records a glossed sentence as a training example. Without `guesses`, only common morphs are open. */
export function recordGlossLattice(
  sentence: SentenceToGloss,
  recorder: FeatureRecorder,
  guesses: boolean,
): void {
  const { tokens } = sentence.passage;
  let lazySurroundings: Surroundings | undefined;
  const surroundings = () => (lazySurroundings ??= new Surroundings(sentence, []));
  const options = tokens.map((_, at) => recordNodes(recorder, sentence, at, surroundings, guesses));
  if (options.every(({ length }) => length === 1)) return recorder.discard();
  recorder.startEdges();
  for (let at = 1; at < tokens.length; at++) {
    const isLinked = areLinked(options[at - 1].length, options[at].length);
    const isInWord = tokens[at].word === tokens[at - 1].word;
    for (const a of options[at - 1]) {
      for (const b of options[at]) {
        if (isLinked && a && b) describePair(recorder, sentence.knowledge, a, b, isInWord);
        recorder.endEdge();
      }
    }
  }
  const allowed: number[] = [];
  options.forEach((list, at) => pushAgreement(allowed, list, tokens[at].gloss));
  recorder.finish(
    options.map((list) => list.length),
    allowed,
  );
}
