import { Lattice, viterbi } from '@glosskit/crf';
import { chooseEntities, type EntityGuess } from './entity-choice.js';
import { followingGivenClasses, hasPartialSpans, type ModelLabel } from './given-classes.js';
import { LAYERS, OUTSIDE, SPAN_LAYERS, perLayer, withoutLabels } from './model.js';
import type { Labels, Layer, Sentence, TaggedSentence, Token } from './model.js';
import type { Scheme } from './scheme.js';
import { mayFollow, spansOf } from './spans.js';

/** For one sentence, `scores[layer][token][i]` is the probability of `scheme.labels[layer][i]`. */
export interface LayerScores extends Record<Layer, ArrayLike<number>[]> {
  /** From a model that scores whole named entities. They are then chosen from these. */
  entities?: readonly EntityGuess[];
}

const LAYER_WEIGHTS: Record<Layer, number> = { language: 4, entity: 1, codeClass: 1 };
const WIDEST_LATTICE = 24;
const LEAST_PROBABILITY = 1e-9;
/** More than any probabilities can outweigh, so that only a person's labels overrule it. */
const CHOSEN_ENTITY = 1e3;
/** Finite, so that a person's labels are kept even where they are not valid BIO. */
const BROKEN_SPAN = -1e6;

/** The states that agree with the labels that a token already has. */
function statesFor(token: Token, { states }: Scheme): Labels[] {
  const agreeing = states.filter((state) =>
    LAYERS.every((layer) => (token[layer] ?? state[layer]) === state[layer]),
  );
  if (agreeing.length > 0) return agreeing;
  const { entity = OUTSIDE, codeClass = OUTSIDE } = token;
  const languages = new Set(states.map((state) => token.language ?? state.language));
  return Array.from(languages, (language) => ({ language, entity, codeClass }));
}

const continues = (previous: Labels | undefined, next: Labels): boolean =>
  SPAN_LAYERS.every((layer) => mayFollow(previous?.[layer], next[layer]));

/**
 * A lattice grows with the square of its width, so a large scheme offers only its likeliest states.
 * One that may follow anything always stays, and so does one that suits the next token's labels.
 */
function shortlist(
  states: Labels[],
  next: Token | undefined,
  scoreOf: (state: Labels) => number,
): Labels[] {
  if (states.length <= WIDEST_LATTICE) return states;
  const ranked = states
    .map((state) => ({ state, score: scoreOf(state) }))
    .sort((a, b) => b.score - a.score)
    .map(({ state }) => state);
  const starters = ranked.filter((state) => continues(undefined, state));
  const given = perLayer((layer) => next?.[layer] ?? OUTSIDE);
  const safest = starters.find((state) => continues(state, given)) ?? starters.at(0);
  return ranked.filter((state, rank) => rank < WIDEST_LATTICE || state === safest);
}

type ScoreOf = (state: Labels, position: number) => number;

const sameLabel: ModelLabel = (_layer, _position, label) => label;

function bestStates(tokens: readonly Token[], scheme: Scheme, scoreOf: ScoreOf): Labels[] {
  const candidates = tokens.map((token, position) =>
    shortlist(statesFor(token, scheme), tokens.at(position + 1), (state) =>
      scoreOf(state, position),
    ),
  );
  const lattice = new Lattice().reset(candidates.map((states) => states.length));

  candidates.forEach((states, position) => {
    states.forEach((state, j) => {
      const mayStart = continues(undefined, state);
      lattice.nodeScores[lattice.nodeStarts[position] + j] =
        scoreOf(state, position) + (position === 0 && !mayStart ? BROKEN_SPAN : 0);
      if (position === 0 || mayStart) return;
      candidates[position - 1].forEach((previous, i) => {
        const edge = lattice.edgeStarts[position] + i * states.length + j;
        if (!continues(previous, state)) lattice.edgeScores[edge] = BROKEN_SPAN;
      });
    });
  });

  const path = viterbi(lattice)?.candidates ?? [];
  return candidates.map((states, position) => states[path[position]]);
}

/**
 * Turns any model's probabilities into the likeliest labels that are valid BIO and agree across
 * the layers. Labels that the sentence already has are kept.
 */
export function decodeLayers(
  sentence: Sentence,
  scores: LayerScores,
  scheme: Scheme,
): TaggedSentence {
  const chosen = scores.entities && chooseEntities(scores.entities, scores.language, scheme);
  const probability = (layer: Layer, position: number, label: string): number =>
    scores[layer][position][scheme.labels[layer].indexOf(label)] || 0;
  const scoring =
    (modelLabel: ModelLabel): ScoreOf =>
    (state, position) =>
      (modelLabel('entity', position, state.entity) === chosen?.[position] ? CHOSEN_ENTITY : 0) +
      LAYERS.reduce((total, layer) => {
        const label = modelLabel(layer, position, state[layer]);
        const floored = probability(layer, position, label) + LEAST_PROBABILITY;
        return total + LAYER_WEIGHTS[layer] * Math.log(floored);
      }, 0);
  const modelLabel = hasPartialSpans(sentence.tokens)
    ? followingGivenClasses(
        sentence.tokens,
        bestStates(withoutLabels(sentence).tokens, scheme, scoring(sameLabel)),
      )
    : sameLabel;

  const states = bestStates(sentence.tokens, scheme, scoring(modelLabel));
  const tokens = sentence.tokens.map((token, position) => {
    const state = states[position];
    const confidence = { ...token.confidence };
    for (const layer of LAYERS) {
      if (token[layer] === undefined)
        confidence[layer] = probability(layer, position, modelLabel(layer, position, state[layer]));
    }
    return { ...token, ...perLayer((layer) => state[layer]), confidence };
  });
  return { ...sentence, tokens, spans: spansOf({ ...sentence, tokens }) };
}
