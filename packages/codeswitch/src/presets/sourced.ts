import { GlosskitError, pauser } from '@glosskit/core';
import { WordCounters } from '../counter.js';
import type { LayerScores } from '../decode.js';
import { sum } from '../features/feature.js';
import { standardise } from '../features/spelling.js';
import { OUTSIDE } from '../model.js';
import { schemeOf, type Scheme } from '../scheme.js';
import { labelsOf, SourceLabeller, type Sources } from '../sources/labeller.js';
import { learnSources } from '../sources/learn.js';
import { defaultPreset, type DefaultData } from './default/index.js';
import type { Example, PresetOptions, Scorer } from './preset.js';

/** A model that starts from a text for each language, and may have learnt from labels on top. */
export interface SourcedData {
  sources: Sources;
  learnt?: { scheme: Scheme; data: DefaultData; tokens: number };
}

/** With this many labelled tokens, what was learnt from them has half the say. */
const HALF_SAY_TOKENS = 600;

/** Against the labels that a person gave to a word, the sources count as this many more. */
const SOURCE_VOTES = 0.7;

/** Below this say, too few named entities were seen for the CRFs alone to choose them. */
const SAY_OVER_ENTITIES = 0.9;

/** Leaves the sources' share open to any label, so that no language is ruled out by its spans. */
function softened(rows: readonly ArrayLike<number>[], say: number): number[][] {
  return rows.map((row) => Array.from(row, (value) => say * value + (1 - say) / row.length));
}

function assertSameNames(named: readonly string[], { labels }: Scheme): void {
  if (named.some((language) => labels.language.includes(language))) return;
  throw new GlosskitError({
    code: 'invalid-languages',
    message: `The labelled text has none of the languages ${named.join(', ')}.`,
    remedy: `Name them as it does: ${labels.language.join(', ')}.`,
  });
}

/** `mixed` is the forms of every sentence, with labels or without. */
export async function trainSourced(
  languages: Readonly<Record<string, string>>,
  mixed: readonly (readonly string[])[],
  labelled: { examples: readonly Example[]; scheme: Scheme } | undefined,
  options: PresetOptions,
): Promise<{ scheme: Scheme; sourced: SourcedData }> {
  if (labelled) assertSameNames(Object.keys(languages), labelled.scheme);
  options.onProgress?.({ stage: 'reading the languages', done: 0, total: 1 });
  const sources = await learnSources(languages, mixed, pauser(options.signal));
  const states = labelsOf(sources)
    .filter((language) => !labelled?.scheme.labels.language.includes(language))
    .map((language) => ({ language, entity: OUTSIDE, codeClass: OUTSIDE }));
  const scheme = schemeOf([...(labelled?.scheme.states ?? []), ...states]);
  if (!labelled) {
    options.onProgress?.({ stage: 'done', done: 1, total: 1 });
    return { scheme, sourced: { sources } };
  }
  const labeller = new SourceLabeller(sources);
  const examples = labelled.examples.map((each) => ({
    ...each,
    hints: labeller.label(each.forms),
  }));
  const unlabelled = [...Object.values(languages), ...options.unlabelled];
  const data = await defaultPreset.train(examples, labelled.scheme, { ...options, unlabelled });
  const tokens = sum(examples.map(({ forms }) => forms.length));
  return { scheme, sourced: { sources, learnt: { scheme: labelled.scheme, data, tokens } } };
}

export function openSourced({ sources, learnt }: SourcedData, { labels }: Scheme): Scorer {
  const labeller = new SourceLabeller(sources);
  const sourceLabels = labelsOf(sources);
  const learntLabels = learnt?.scheme.labels.language ?? [];
  const [inSources, inLearnt] = [sourceLabels, learntLabels].map((own) =>
    labels.language.map((language) => own.indexOf(language)),
  );
  const cell = (row: ArrayLike<number>, place: number): number => (place < 0 ? 0 : row[place]);
  const scoreLearnt = learnt && defaultPreset.open(learnt.data, learnt.scheme);
  const votes = new WordCounters();
  for (const [word, language, , count] of learnt?.data.entries ?? [])
    votes.add(word, language, count);
  const say = learnt ? learnt.tokens / (learnt.tokens + HALF_SAY_TOKENS) : 0;
  // The labelled text cannot speak against a language that it never had.
  const isUnseen = sourceLabels.map(
    (language, at) => at < sources.profiles.length && !learntLabels.includes(language),
  );

  return (forms, known): LayerScores => {
    const hints = labeller.label(forms, known);
    const outside = () => forms.map(() => [1]);
    const scores = scoreLearnt?.(forms, known, hints);
    const language = hints.map((hint, at) => {
      const rest = 1 - sum(hint.filter((_, place) => isUnseen[place]));
      const own = votes.get(standardise(forms[at]));
      const total = SOURCE_VOTES + (own?.total() ?? 0);
      return inSources.map((place, label) => {
        const voted =
          (SOURCE_VOTES * cell(hint, place) + (own?.get(labels.language[label]) ?? 0)) / total;
        if (!scores) return voted;
        const unseen = place >= 0 && isUnseen[place] ? hint[place] : 0;
        return (
          (1 - say) * voted + say * (unseen + rest * cell(scores.language[at], inLearnt[label]))
        );
      });
    });
    if (!scores) return { language, entity: outside(), codeClass: outside() };
    if (say >= SAY_OVER_ENTITIES) return { ...scores, language };
    return {
      language,
      entity: softened(scores.entity, say),
      codeClass: softened(scores.codeClass, say),
    };
  };
}
