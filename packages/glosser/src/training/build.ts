import type { WordLists } from '../languages/english-words.js';
import { weightSections, type Task } from '../scorers.js';
import { Store } from '../storage/store.js';
import { textSection, type ModelTexts } from '../texts.js';
import { countCorpus } from './count.js';
import { glossingJobs, segmentingJobs } from './jobs.js';
import type { Steps } from './steps.js';
import { describeAll, fitTask, type Helpers } from './weights.js';

export const DEFAULT_SEED = 1;

interface BuildOptions {
  seed?: number;
  keepTexts?: boolean;
  englishWords?: WordLists;
}

/** Counts a corpus, trains on it, and returns all that a model file will hold. */
export function* buildStore(
  { sentences, dictionary }: Omit<ModelTexts, 'taught'>,
  { seed = DEFAULT_SEED, keepTexts = false, englishWords }: BuildOptions,
  helpers?: Helpers,
): Steps<Store> {
  const corpus = yield* countCorpus(sentences, dictionary, englishWords);
  const jobs = [...glossingJobs(corpus, seed), ...segmentingJobs(corpus, seed)];
  const recordings = yield* describeAll(corpus.model, jobs, helpers);
  const sections = [...corpus.model.store.sections()];
  for (const task of ['segmenting', 'glossing'] satisfies Task[]) {
    const own = recordings.filter((_, i) => jobs[i].task === task);
    sections.push(...weightSections(task, yield* fitTask(corpus.model, task, own, seed)));
  }
  if (keepTexts) sections.push(textSection({ sentences, dictionary }));
  return Store.open(new Map(sections));
}
