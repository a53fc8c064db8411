import type { Sentence } from '@glosskit/igt-format';
import { passageOf } from '../corpus/passage.js';
import type { Recording } from '../engine/recorder.js';
import { CorpusModel, type HoldOut } from '../model.js';
import { Store, type Sections } from '../storage/store.js';
import { describe } from '../training/describe.js';
import type { Job } from '../training/jobs.js';

export interface Assignment {
  /** In shared memory. A worker serves one corpus, so it opens only the first that it gets. */
  counts: Sections;
  job: Job<Sentence>;
}

let model: CorpusModel | undefined;
let without: HoldOut | undefined;

export default function work({ counts, job }: Assignment): Recording {
  const { vocabulary } = (model ??= new CorpusModel(Store.open(counts)));
  const blocks = job.blocks.map((block) => ({
    ...block,
    passages: block.passages.map((sentence) => passageOf(sentence, vocabulary)),
  }));
  return describe({ ...job, blocks }, (without ??= model.holdingOut()));
}
