import { pauser, type Pause } from '@glosskit/core';
import { Crf, type StoredCrfData } from '@glosskit/crf';
import { chooseEntities } from '../../entity-choice.js';
import { contextFeatures } from '../../features/context.js';
import { Lexicon, mainLanguages, type LexiconEntry } from '../../features/lexicon.js';
import { standardise } from '../../features/spelling.js';
import { learnVocabulary, type Vocabulary } from '../../features/vocabulary.js';
import { wordDescriber } from '../../features/words.js';
import type { Example, Preset } from '../preset.js';
import { scoreCodeClasses, trainCodeClasses } from './code-classes.js';
import { guessEntities, scoreEntities, trainEntityClasses } from './entities.js';
import { scoreLanguages, statesOf, trainLanguages, type DescribedExample } from './languages.js';

interface Knowledge {
  entries: LexiconEntry[];
  pair: string[];
  vocabularies: Vocabulary[];
}

interface Data extends Knowledge {
  languages: StoredCrfData;
  /** A second opinion, from a CRF whose states have the entity classes. */
  classedLanguages?: StoredCrfData;
  entityClasses?: StoredCrfData;
  codeClasses?: StoredCrfData;
}

const FOLDS = 5;
/** With more states, the second CRF would cost more time and memory than it is worth. */
const MOST_CLASSED_STATES = 24;
const STAGES = [
  'reading',
  'describing words',
  'languages',
  'named entities',
  'code classes',
  'done',
] as const;

function entriesOf(examples: readonly Example[]): LexiconEntry[] {
  const entries = new Map<string, LexiconEntry>();
  for (const { forms, language, entity } of examples) {
    forms.forEach((form, at) => {
      const entityClass = entity?.[at].slice(2) ?? '';
      const key = `${form}\t${language[at]}\t${entityClass}`;
      const entry = entries.get(key) ?? [standardise(form), language[at], entityClass, 0];
      entries.set(key, entry);
      entry[3]++;
    });
  }
  return [...entries.values()];
}

/**
 * Describes each sentence's words by a lexicon that has not seen that sentence. Rare words then
 * look unknown, as they will in new text, and the CRFs learn how far to trust the lexicon.
 */
async function describeOutOfFold(
  examples: readonly Example[],
  { pair, vocabularies }: Knowledge,
  pause: Pause,
): Promise<DescribedExample[]> {
  const described: DescribedExample[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = examples.filter((_, index) => index % FOLDS !== fold);
    const describe = wordDescriber(new Lexicon(entriesOf(others), pair), vocabularies);
    for (let index = fold; index < examples.length; index += FOLDS) {
      described.push({ ...examples[index], words: examples[index].forms.map(describe) });
      await pause();
    }
  }
  return described;
}

/** Two CRFs for languages and entities, a classifier of entities, and a CRF for code class. */
export const defaultPreset: Preset<Data> = {
  async train(examples, scheme, { unlabelled, onProgress, signal }) {
    const pause = pauser(signal);
    const start = (stage: (typeof STAGES)[number]): void =>
      onProgress?.({ stage, done: STAGES.indexOf(stage), total: STAGES.length - 1 });

    start('reading');
    const entries = entriesOf(examples);
    const knowledge: Knowledge = { entries, pair: mainLanguages(entries), vocabularies: [] };
    let lexicon: Lexicon | undefined;
    for (const text of unlabelled) {
      lexicon ??= new Lexicon(entries, knowledge.pair);
      knowledge.vocabularies.push(await learnVocabulary(text, lexicon, pause));
    }
    start('describing words');
    const described = await describeOutOfFold(examples, knowledge, pause);
    start('languages');
    const languages = await trainLanguages(described, scheme, 'bounds', { signal });
    start('named entities');
    const classedStates = statesOf(scheme, 'classes').length;
    const classedLanguages =
      classedStates > statesOf(scheme, 'bounds').length && classedStates <= MOST_CLASSED_STATES
        ? await trainLanguages(described, scheme, 'classes', { signal })
        : undefined;
    const entityClasses = await trainEntityClasses(described, { signal });
    start('code classes');
    const codeClasses = await trainCodeClasses(described, scheme, { signal });
    start('done');
    return { ...knowledge, languages, classedLanguages, entityClasses, codeClasses };
  },

  open(data, scheme) {
    const describe = wordDescriber(new Lexicon(data.entries, data.pair), data.vocabularies);
    const crfs = [data.languages, data.classedLanguages].flatMap((each) =>
      each ? Crf.fromData(each) : [],
    );
    const entityClasses = data.entityClasses && Crf.fromData(data.entityClasses);
    const codeClasses = data.codeClasses && Crf.fromData(data.codeClasses);
    return (forms) => {
      const words = forms.map(describe);
      const items = contextFeatures(words);
      const opinions = crfs.map((crf) => ({ crf, posterior: crf.infer(items) }));
      const language = scoreLanguages(opinions, scheme);
      const entities = entityClasses && guessEntities(entityClasses, words, opinions);
      const chosen = entities && chooseEntities(entities, language, scheme);
      const outside = words.map(() => [1]);
      return {
        language,
        entities,
        entity: entities ? scoreEntities(entities, words.length, scheme) : outside,
        codeClass: codeClasses
          ? scoreCodeClasses(codeClasses, words, language, chosen, scheme)
          : outside,
      };
    };
  },
};
