import { Lattice, viterbi } from '@glosskit/crf';
import { chooseEntities, type EntityGuess } from './entity-choice.js';
import { followingGivenClasses, hasPartialSpans, type ModelLabel } from './given-classes.js';
import { withoutLabels } from './guesses.js';
import { LAYERS, OUTSIDE, perLayer } from './model.js';
import type { Labels, Layer, Sentence, TaggedSentence, Token } from './model.js';
import type { Scheme } from './scheme.js';
import { continues, indexOf } from './scheme-index.js';
import { spansOf } from './spans.js';

/** For one sentence, `scores[layer][token][i]` is the probability of `scheme.labels[layer][i]`. */
export interface LayerScores extends Record<Layer, ArrayLike<number>[]> {
  /** From a model that scores whole named entities. They are then chosen from these. */
  entities?: readonly EntityGuess[];
}

const WIDEST_LATTICE = 24;
const LEAST_PROBABILITY = 1e-9;
/** More than any probabilities can outweigh, so that only a person's labels overrule it. */
const CHOSEN_ENTITY = 1e3;
/** Finite, so that a person's labels are kept even where they are not valid BIO. */
const BROKEN_SPAN = -1e6;

/** How well a state suits its labels' probabilities. The language counts four times. */
function strengthOf(language: number, entity: number, codeClass: number): number {
  const squared = (language + LEAST_PROBABILITY) * (language + LEAST_PROBABILITY);
  return squared * squared * (entity + LEAST_PROBABILITY) * (codeClass + LEAST_PROBABILITY);
}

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

const isBare = ({ language, entity, codeClass }: Token): boolean =>
  language === undefined && entity === undefined && codeClass === undefined;

/** Tokens with no labels, each in its own best state. Undefined if those are not valid BIO. */
function labelOneByOne(
  tokens: readonly Token[],
  scores: LayerScores,
  scheme: Scheme,
  chosen: readonly string[] | undefined,
): TaggedSentence['tokens'] | undefined {
  const { places, statesByEntity, follows } = indexOf(scheme);
  const labelled: TaggedSentence['tokens'] = [];
  for (let at = 0, previous = -1; at < tokens.length; at++) {
    const languages = scores.language[at];
    const entities = scores.entity[at];
    const classes = scores.codeClass[at];
    let best = -1;
    let most = 0;
    for (const state of statesByEntity.get(chosen?.[at]) ?? []) {
      const strength = strengthOf(
        languages[places.language[state]],
        entities[places.entity[state]],
        classes[places.codeClass[state]],
      );
      if (!(strength > most)) continue;
      best = state;
      most = strength;
    }
    if (!(most > 0) || !follows[previous + 1][best]) return undefined;
    const { language, entity, codeClass } = scheme.states[(previous = best)];
    const confidence = {
      language: languages[places.language[best]],
      entity: entities[places.entity[best]],
      codeClass: classes[places.codeClass[best]],
    };
    const token = tokens[at];
    const guess = { language, entity, codeClass };
    const { form, start, end } = token;
    const own = { form, start, end, language, entity, codeClass, guess, confidence };
    // Spreading is slow, and few tokens have more than their form and place.
    labelled.push(Object.keys(token).length > 3 ? { ...token, ...own } : own);
  }
  return labelled;
}

function labelTogether(
  sentence: Sentence,
  scores: LayerScores,
  scheme: Scheme,
  chosen: readonly string[] | undefined,
): TaggedSentence['tokens'] {
  const probability = (layer: Layer, position: number, label: string): number => {
    const place = scheme.labels[layer].indexOf(label);
    return (place >= 0 && scores[layer][position][place]) || 0;
  };
  const scoring =
    (modelLabel: ModelLabel): ScoreOf =>
    (state, position) => {
      const entity = modelLabel('entity', position, state.entity);
      const strength = strengthOf(
        probability('language', position, state.language),
        probability('entity', position, entity),
        probability('codeClass', position, modelLabel('codeClass', position, state.codeClass)),
      );
      return Math.log(strength) + (entity === chosen?.[position] ? CHOSEN_ENTITY : 0);
    };
  const modelLabel = hasPartialSpans(sentence.tokens)
    ? followingGivenClasses(
        sentence.tokens,
        bestStates(withoutLabels(sentence).tokens, scheme, scoring(sameLabel)),
      )
    : sameLabel;

  const states = bestStates(sentence.tokens, scheme, scoring(modelLabel));
  return sentence.tokens.map((token, position) => {
    const state = states[position];
    const [guess, confidence] = [{ ...token.guess }, { ...token.confidence }];
    for (const layer of LAYERS) {
      if (token[layer] !== undefined) continue;
      guess[layer] = state[layer];
      confidence[layer] = probability(layer, position, modelLabel(layer, position, state[layer]));
    }
    return Object.assign({}, token, state, { guess, confidence });
  });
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
  const { text, fields } = sentence;
  const chosen = scores.entities && chooseEntities(scores.entities, scores.language, scheme);
  const tokens =
    (sentence.tokens.every(isBare) && labelOneByOne(sentence.tokens, scores, scheme, chosen)) ||
    labelTogether(sentence, scores, scheme, chosen);
  const tagged = { ...sentence, tokens, spans: spansOf({ text, tokens }) };
  if (fields) tagged.fields = { ...fields };
  return tagged;
}
