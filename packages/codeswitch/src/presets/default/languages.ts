import type { Crf, CrfData, KeyedItems, KeyedOptions, Posterior } from '@glosskit/crf';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import type { Example } from '../preset.js';

export interface DescribedExample extends Example {
  words: Word[];
}

/** Whether a CRF's states tell the classes of named entities apart, or give only their bounds. */
export type Detail = 'bounds' | 'classes';

/** Rarer features would double the model's size and add nothing. */
const FEWEST_OCCURRENCES: Record<Detail, number> = { bounds: 2, classes: 4 };

/** A state is `B`, `I` or `O`, then the token's language, then perhaps a tab and an entity class. */
function stateOf(language: string, entity: string, detail: Detail): string {
  const entityClass = detail === 'classes' ? entity.slice(2) : '';
  return entity[0] + language + (entityClass && `\t${entityClass}`);
}

const languageOf = (state: string): string => state.slice(1).split('\t')[0];
const classOf = (state: string): string => state.split('\t').at(1) ?? '';

const mayFollow = (from: string | null, to: string | null): boolean =>
  !to?.startsWith('I') || (from !== null && !from.startsWith('O') && classOf(from) === classOf(to));

export function statesOf(scheme: Scheme, detail: Detail): string[] {
  const states = scheme.states.map(({ language, entity }) => stateOf(language, entity, detail));
  return [...new Set(states)];
}

/** Learns languages and named entities together. `items` describes the examples' tokens. */
export async function trainLanguages(
  items: KeyedItems,
  examples: readonly Example[],
  scheme: Scheme,
  detail: Detail,
  task: Pick<KeyedOptions, 'signal' | 'fitter'>,
): Promise<CrfData> {
  const labels = statesOf(scheme, detail);
  const sequences = examples.map(({ language, entity }) =>
    language.map((own, at) =>
      entity
        ? stateOf(own, entity[at], detail)
        : labels.filter((state) => languageOf(state) === own),
    ),
  );
  const options = {
    labels,
    allowTransition: mayFollow,
    l2: 1.5,
    states: 'all',
    minCount: FEWEST_OCCURRENCES[detail],
    tolerance: 3e-3,
  } as const;
  return (await items.train(sequences, { ...options, ...task })).model.toData();
}

const LEAST_PROBABILITY = 0.005;
const LONGEST_ENTITY = 30;

/** Hears of a stretch that may be a named entity. `label` is empty if the CRF knows only bounds. */
export type OnCandidate = (from: number, to: number, label: string, probability: number) => void;

/** Reads languages and candidate entities from one of the CRFs that {@link trainLanguages} makes. */
export class LanguageReader {
  /** For each state: the place of its language in the scheme. */
  private readonly languages: number[];
  private readonly classes: { label: string; begins: number[]; continues: number[] }[];

  constructor(
    readonly crf: Crf,
    private readonly scheme: Scheme,
  ) {
    const { labels } = crf;
    this.languages = labels.map((state) => scheme.labels.language.indexOf(languageOf(state)));
    const statesAt = (place: string, label: string): number[] =>
      labels.flatMap((state, at) =>
        state.startsWith(place) && classOf(state) === label ? at : [],
      );
    const starts = labels.filter((state) => state.startsWith('B'));
    this.classes = Array.from(new Set(starts.map(classOf)), (label) => ({
      label,
      begins: statesAt('B', label),
      continues: statesAt('I', label),
    }));
  }

  /** Considers only the states that agree with the `known` languages. */
  infer(scores: Float64Array, known: readonly (string | undefined)[] = []): Posterior {
    const { languages, scheme } = this;
    known.forEach((language, position) => {
      const place = language === undefined ? -1 : scheme.labels.language.indexOf(language);
      if (!languages.includes(place)) return;
      languages.forEach((own, state) => {
        if (own !== place) scores[position * languages.length + state] = -Infinity;
      });
    });
    return this.crf.inferFromScores(scores);
  }

  /** Adds each token's probability of each language, times `share`, to its row. */
  addLanguages({ allMarginals }: Posterior, rows: readonly number[][], share: number): void {
    const { languages } = this;
    for (let position = 0, cell = 0; position < rows.length; position++) {
      const row = rows[position];
      for (let state = 0; state < languages.length; state++)
        row[languages[state]] += share * allMarginals[cell++];
    }
  }

  findEntities(posterior: Posterior, onCandidate: OnCandidate): void {
    const { allMarginals, length } = posterior;
    const width = this.languages.length;
    for (const { label, begins, continues } of this.classes) {
      for (let from = 0; from < length; from++) {
        let reaching = 0;
        for (let i = 0; i < begins.length; i++) reaching += allMarginals[from * width + begins[i]];
        if (reaching <= LEAST_PROBABILITY) continue;
        const span = posterior.spanFrom(from).extend(begins);
        for (let to = from + 1; reaching > LEAST_PROBABILITY; to++) {
          const mayGrow = to < length && to - from < LONGEST_ENTITY;
          const passing = mayGrow ? span.extend(continues).probability : 0;
          if (reaching - passing > LEAST_PROBABILITY)
            onCandidate(from, to, label, reaching - passing);
          reaching = passing;
        }
      }
    }
  }
}
