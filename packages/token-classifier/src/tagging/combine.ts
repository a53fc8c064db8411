import { GlosskitError } from '@glosskit/core';
import { ensembleTaggers, OUTSIDE, tagByScores } from '@glosskit/codeswitch';
import type { Layer, Tagger } from '@glosskit/codeswitch';
import { knowsOnlyNames, tagNames } from '../hub/names.js';

type Member = Tagger & { tasks?: readonly Layer[] };

const knowsLanguage = ({ tasks }: Member): boolean => tasks?.includes('language') ?? true;

export function assertKnowsLanguage(taggers: readonly Member[]): void {
  if (taggers.some(knowsLanguage)) return;
  throw new GlosskitError({
    code: 'no-language-model',
    message: 'This model learnt spans only, and cannot tell languages apart.',
    remedy: 'Use it together with a model that learnt the language task.',
  });
}

/** A published model of named entities has never seen the others' languages or labels. */
const isStranger = (member: Member): boolean =>
  !knowsLanguage(member) && knowsOnlyNames(member.scheme);

/**
 * Spells a stranger's entities as the others do, where they differ only in case. A class that the
 * others lack goes with the languages of their entities or, if they have none, with any.
 */
function introduced(stranger: Tagger, others: readonly Tagger[]): Tagger {
  const theirs = others.flatMap(({ scheme }) => scheme.labels.entity);
  const known = others.flatMap(({ scheme }) => scheme.states);
  const named = known.filter(({ entity }) => entity !== OUTSIDE);
  const languages = [
    ...new Set((named.length > 0 ? named : known).map(({ language }) => language)),
  ];
  const entity = stranger.scheme.labels.entity.map(
    (label) => theirs.find((each) => each.toLowerCase() === label.toLowerCase()) ?? label,
  );
  const [state] = stranger.scheme.states;
  const states = entity
    .filter((label) => !theirs.includes(label))
    .flatMap((label) => languages.map((language) => ({ ...state, language, entity: label })));
  const labels = { ...stranger.scheme.labels, language: [], entity };
  return { ...stranger, scheme: { labels, states } };
}

function normalised(row: ArrayLike<number>): number[] {
  const values = Array.from(row);
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / total);
}

/**
 * Averages any taggers. Unlike `ensembleTaggers`, it takes single-task transformers too: each has a
 * say only in the layers that it learnt.
 */
export function combineTaggers(taggers: readonly Tagger[], weights?: readonly number[]): Tagger {
  const others = taggers.filter((tagger) => !isStranger(tagger));
  const members = taggers.map((tagger) =>
    isStranger(tagger) && others.length > 0 ? introduced(tagger, others) : tagger,
  );
  const ensemble = ensembleTaggers(members, weights);
  if (others.length > 0) assertKnowsLanguage(others);
  const tag = others.length > 0 ? tagByScores : tagNames;
  const combined: Tagger = {
    ...ensemble,
    score: async (sentences, task) =>
      (await ensemble.score(sentences, task)).map((scores) => ({
        ...scores,
        language: scores.language.map(normalised),
      })),
    tag: (sentences, task) => tag(combined, sentences, task),
  };
  return combined;
}
