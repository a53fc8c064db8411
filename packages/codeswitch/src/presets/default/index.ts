import { pauser, type Pause } from '@glosskit/core';
import { Crf, KeyedItems, KeyedScorer, type StoredCrfData } from '@glosskit/crf';
import { chooseEntities } from '../../entity-choice.js';
import { describeInContext } from '../../features/context.js';
import { zeros } from '../../features/feature.js';
import { keyOf } from '../../features/keys.js';
import { Lexicon, mainLanguages, type LexiconEntry } from '../../features/lexicon.js';
import { standardise } from '../../features/spelling.js';
import { learnVocabulary, openVocabulary, type Vocabulary } from '../../features/vocabulary.js';
import { describeWord } from '../../features/words.js';
import { cachedByForm } from '../../word-cache.js';
import type { Example, Preset } from '../preset.js';
import { CodeClassScorer, trainCodeClasses } from './code-classes.js';
import { EntityScorer, trainEntityClasses } from './entities.js';
import { LanguageReader, statesOf, trainLanguages, type DescribedExample } from './languages.js';

interface Knowledge {
  entries: LexiconEntry[];
  pair: string[];
  vocabularies: Vocabulary[];
}

export interface DefaultData extends Knowledge {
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
  const opened = vocabularies.map(openVocabulary);
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = examples.filter((_, index) => index % FOLDS !== fold);
    const lexicon = new Lexicon(entriesOf(others), pair);
    const describe = cachedByForm((form) => describeWord(form, lexicon, opened));
    for (let index = fold; index < examples.length; index += FOLDS) {
      described.push({ ...examples[index], words: examples[index].forms.map(describe) });
      await pause();
    }
  }
  return described;
}

/** Two CRFs for languages and entities, a classifier of entities, and a CRF for code class. */
export const defaultPreset: Preset<DefaultData> = {
  async train(examples, scheme, { unlabelled, fitter, onProgress, signal }) {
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
    const items = new KeyedItems();
    for (const { words, hints } of described) {
      describeInContext(items, words, hints);
      await pause();
    }
    start('languages');
    const classedStates = statesOf(scheme, 'classes').length;
    const isClassed =
      classedStates > statesOf(scheme, 'bounds').length && classedStates <= MOST_CLASSED_STATES;
    async function trainOthers() {
      const languages = await trainLanguages(items, described, scheme, 'bounds', { signal });
      start('named entities');
      const entityClasses = await trainEntityClasses(described, { signal });
      start('code classes');
      return {
        languages,
        entityClasses,
        codeClasses: await trainCodeClasses(described, scheme, { signal }),
      };
    }
    const [classedLanguages, others] = await Promise.all([
      isClassed
        ? trainLanguages(items, described, scheme, 'classes', { signal, fitter })
        : undefined,
      trainOthers(),
    ]);
    start('done');
    return { ...knowledge, ...others, classedLanguages };
  },

  open(data, scheme) {
    const lexicon = new Lexicon(data.entries, data.pair);
    const vocabularies = data.vocabularies.map(openVocabulary);
    const describe = cachedByForm((form) => describeWord(form, lexicon, vocabularies));
    const crfs = [data.languages, data.classedLanguages].flatMap((each) =>
      each ? Crf.fromData(each) : [],
    );
    const scorer = new KeyedScorer(crfs, keyOf);
    const readers = crfs.map((crf) => new LanguageReader(crf, scheme));
    const entityScorer =
      data.entityClasses && new EntityScorer(Crf.fromData(data.entityClasses), readers, scheme);
    const codeClasses =
      data.codeClasses && new CodeClassScorer(Crf.fromData(data.codeClasses), scheme);
    return (forms, known, hints) => {
      const words = forms.map(describe);
      scorer.begin(words.length);
      describeInContext(scorer, words, hints);
      const posteriors = scorer.finish().map((scores, at) => readers[at].infer(scores, known));
      const language = words.map(() => zeros(scheme.labels.language.length));
      readers.forEach((each, at) => each.addLanguages(posteriors[at], language, 1 / crfs.length));
      const entities = entityScorer?.guess(words, posteriors);
      const chosen = entities && codeClasses && chooseEntities(entities, language, scheme);
      const outside = () => words.map(() => [1]);
      return {
        language,
        entities,
        entity: entityScorer?.byToken(entities ?? [], words.length) ?? outside(),
        codeClass: codeClasses?.score(words, language, chosen) ?? outside(),
      };
    };
  },
};
