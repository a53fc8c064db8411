// The counterpart of python/run_crfsuite.py.
import { readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Engine from '@glosskit/crf';
import type { Crf, Item } from '@glosskit/crf';
import { trainCrfInThreads } from '@glosskit/crf/node';
import { ITEM_SEPARATOR, type Job, type Report, type Times } from './protocol.js';

const TAGGING_PASSES = 9;

function now(): Times {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now() / 1e3, cpu: (user + system) / 1e6 };
}

const minus = (a: Times, b: Times): Times => ({ wall: a.wall - b.wall, cpu: a.cpu - b.cpu });

function parse(line: string) {
  const rows = line.split(ITEM_SEPARATOR).map((item) => item.split('\t'));
  return { items: rows.map((row) => row.slice(1)), labels: rows.map((row) => row[0]) };
}

async function train(job: Job) {
  const other =
    job.checkout && pathToFileURL(join(job.checkout, 'packages/crf/dist/index.js')).href;
  const { trainCrf } = (await import(other ?? '@glosskit/crf')) as typeof Engine;
  let origin = now();
  async function* untimedSequences() {
    let elapsed = minus(now(), origin);
    for await (const line of (await open(job.train)).readLines()) {
      const sequence = parse(line);
      origin = minus(now(), elapsed);
      yield sequence;
      elapsed = minus(now(), origin);
    }
  }
  const iterations: Report['iterations'] = [];
  const trainer = job.threads === 1 ? trainCrf : trainCrfInThreads;
  const { model, features } = await trainer(untimedSequences(), {
    ...job,
    transitions: job.allTransitions ? 'all' : 'seen',
    onProgress: ({ objective }) => iterations.push({ ...minus(now(), origin), objective }),
  });
  const training = minus(now(), origin);
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  return { model, features, iterations, training, peakMegabytes };
}

function timeTagging(model: Crf, path: string): Report['tagging'] {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  const time = (tag: (items: Item[]) => unknown) => {
    const passes = Array.from({ length: TAGGING_PASSES }, () =>
      lines.map((line) => {
        // New strings each time, as in real use.
        const { items } = parse(line);
        const start = performance.now();
        tag(items);
        return (performance.now() - start) / 1e3;
      }),
    );
    const median = (index: number) =>
      passes.map((pass) => pass[index]).sort((a, b) => a - b)[TAGGING_PASSES >> 1];
    return lines.reduce((sum, _, index) => sum + median(index), 0);
  };
  return {
    best: time((items) => model.tag(items)),
    withProbability: time((items) => {
      const posterior = model.infer(items);
      return posterior.spanProbability(0, posterior.best());
    }),
    labels: lines.flatMap((line) => model.tag(parse(line).items)),
  };
}

const job = JSON.parse(process.argv[2]) as Job;
const { model, ...trained } = await train(job);
const report: Report = { ...trained, tagging: job.dev ? timeTagging(model, job.dev) : undefined };
console.log(JSON.stringify(report));
