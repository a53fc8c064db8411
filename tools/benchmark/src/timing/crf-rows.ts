// The speed table's rows for tagging with the CRF alone.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { linesOf, type Job, type Report } from '../crf/protocol.js';
import { guaSpaTask, tsezTask, type Task } from '../crf/tasks.js';
import { measure, THIS_CHECKOUT } from './process.js';
import type { Timings } from './timings.js';

/** The weights' values hardly bear on the time of tagging, so training is cut short. */
const ITERATIONS = 30;
const TSEZ_SENTENCES = 500;

export interface Others {
  baseline: string;
  python?: string;
}

function rowsOf(task: Task, scratch: string, { baseline, python }: Others): Timings[] {
  const [train, dev] = [task.train, task.dev].map((sequences, index) => {
    const path = join(scratch, `crf-${index}`);
    writeFileSync(path, [...linesOf(sequences)].join(''));
    return path;
  });
  const settings = { l1: 0, l2: 1, allTransitions: false, maxIterations: ITERATIONS, threads: 1 };
  function run(program: string, script: string, checkout?: string, oneCore = false) {
    const job: Job = { train, dev, checkout, ...settings };
    const path = join(THIS_CHECKOUT, 'tools/benchmark', script);
    const { output, megabytes } = measure([program, path, JSON.stringify(job)], scratch, oneCore);
    const { tagging } = JSON.parse(output) as Required<Report>;
    return (kind: 'best' | 'withProbability') => ({
      seconds: tagging[kind] / tagging.labels.length,
      megabytes,
    });
  }
  const ours = (checkout?: string, oneCore?: boolean) =>
    run(process.execPath, 'dist/crf/run-glosskit.js', checkout, oneCore);
  const [before, oneCore, allCores] = [ours(baseline), ours(undefined, true), ours()];
  const peer = python ? run(python, 'python/run_crfsuite.py') : undefined;
  return (['best', 'withProbability'] as const).map((kind) => ({
    name: `CRF, an item of ${task.name}${kind === 'best' ? '' : ', with probability'}`,
    baseline: before(kind),
    oneCore: oneCore(kind),
    allCores: allCores(kind),
    peer: peer?.(kind),
  }));
}

export function crfRows(data: string, scratch: string, others: Others): Timings[] {
  return [
    guaSpaTask(join(data, 'gua-spa-2023')),
    tsezTask(join(data, 'sigmorphon2023'), TSEZ_SENTENCES),
  ].flatMap((task) => {
    console.error(`CRF, ${task.name}`);
    return rowsOf(task, scratch, others);
  });
}
