import { Crf, type StoredCrfData } from '@glosskit/crf';
import { contextFeatures } from '../../features/context.js';
import { Lexicon, mainLanguages, type LexiconEntry } from '../../features/lexicon.js';
import { standardise } from '../../features/spelling.js';
import { learnVocabulary, type Vocabulary } from '../../features/vocabulary.js';
import { wordDescriber } from '../../features/words.js';
import { pauser, type Pause } from '../../pause.js';
import type { Example, Preset } from '../preset.js';
import { scoreCodeClasses, trainCodeClasses } from './code-classes.js';
import { scoreEntities, trainEntityClasses } from './entities.js';
import {
  entityCandidates,
  scoreLanguages,
  trainLanguages,
  type DescribedExample,
} from './languages.js';

interface Knowledge {
  entries: LexiconEntry[];
  pair: string[];
  vocabularies: Vocabulary[];
}

interface Data extends Knowledge {
  languages: StoredCrfData;
  entityClasses?: StoredCrfData;
  codeClasses?: StoredCrfData;
}

const FOLDS = 5;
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

/** A CRF for languages and the bounds of entities, a classifier of entities, and a CRF for code class. */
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
    const languages = await trainLanguages(described, scheme, { signal });
    start('named entities');
    const entityClasses = await trainEntityClasses(described, { signal });
    start('code classes');
    const codeClasses = await trainCodeClasses(described, scheme, { signal });
    start('done');
    return { ...knowledge, languages, entityClasses, codeClasses };
  },

  open(data, scheme) {
    const describe = wordDescriber(new Lexicon(data.entries, data.pair), data.vocabularies);
    const languages = Crf.fromData(data.languages);
    const entityClasses = data.entityClasses && Crf.fromData(data.entityClasses);
    const codeClasses = data.codeClasses && Crf.fromData(data.codeClasses);
    return (forms) => {
      const words = forms.map(describe);
      const posterior = languages.infer(contextFeatures(words));
      const language = scoreLanguages(languages, posterior, scheme);
      const outside = words.map(() => [1]);
      return {
        language,
        entity: entityClasses
          ? scoreEntities(entityClasses, words, entityCandidates(languages, posterior), scheme)
          : outside,
        codeClass: codeClasses ? scoreCodeClasses(codeClasses, words, language, scheme) : outside,
      };
    };
  },
};
