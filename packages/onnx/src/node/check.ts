// Runs graphs on a GPU and on the CPU, and compares the two.
import { GlosskitError } from '@glosskit/core';
import type { Device, Precision } from '../devices.js';
import type { ModelSource } from '../files.js';
import { findModel } from '../folder.js';
import { graphIn, graphsFor, wrongPrecision, type GraphSet } from '../placement.js';
import type { GraphSource } from '../platform.js';
import { topIndices } from '../scores.js';
import { createSession, type Session } from '../session.js';
import type { Tensor } from '../tensors.js';
import { nodesOnCpu, profiled } from './profile.js';
import { readSamples } from './samples.js';
import { isDecoder, tokensPerRow, trialInputs } from './trial-inputs.js';

const COMPARED_ROWS = 4;
/** fp16 has three digits, and loses about one over a dozen layers. */
const MOST_DIFFERENCE = 0.02;
const LONG_RUN_MILLISECONDS = 200;

export interface CheckOptions {
  /** With `cpu`, the graphs for a GPU run on the CPU, which tries the check itself. */
  device: Device;
  threads?: number;
}

export interface GraphReport {
  model: string;
  /** `model`, `encoder` or `decoder`. */
  graph: string;
  precision: Precision;
  /** The largest difference from the same graph on the CPU, as a share of the largest output. */
  difference: number;
  /** How many best labels or tokens are the CPU's. An encoder has none. */
  labels: { equal: number; total: number };
  /** The device's, at its best batch size, copying included. */
  tokensPerSecond: number;
  /** With the graph that the CPU would be given. */
  cpu: { precision: Precision; tokensPerSecond: number };
  /** By operator, the nodes that the device handed to the CPU, shape arithmetic aside. */
  fellBack: Record<string, number>;
  /** Whether the outputs agree and nothing fell back. */
  passed: boolean;
}

type Outputs = Record<string, Tensor>;

export function compare(
  found: Outputs,
  expected: Outputs,
): Pick<GraphReport, 'difference' | 'labels'> {
  let difference = 0;
  const labels = { equal: 0, total: 0 };
  for (const [name, { data, dims }] of Object.entries(expected)) {
    const other = found[name].data;
    let [gap, largest] = [0, Number.MIN_VALUE];
    for (let i = 0; i < data.length; i++) {
      gap = Math.max(gap, Math.abs(data[i] - other[i]));
      largest = Math.max(largest, Math.abs(data[i]));
    }
    difference = Math.max(difference, gap / largest);
    const width = dims[dims.length - 1];
    for (let at = 0; /^(scores|logits)/.test(name) && at < data.length; at += width) {
      const [a, b] = [data, other].map((all) => topIndices(all.subarray(at, at + width), 1)[0]);
      labels.total++;
      if (a !== undefined && a === b) labels.equal++;
    }
  }
  return { difference, labels };
}

/** Tries larger batches until a run takes long. The first run of a size pays for its memory. */
async function tokensPerSecond(session: Session): Promise<number> {
  const mostRows = isDecoder(session) ? 64 : 256;
  let best = 0;
  for (
    let rows = COMPARED_ROWS, fastest = 0;
    rows <= mostRows && fastest < LONG_RUN_MILLISECONDS;
    rows *= 4
  ) {
    const inputs = trialInputs(session, rows);
    fastest = Infinity;
    for (let run = 0; run < 3; run++) {
      const started = performance.now();
      await session.runRaw(inputs);
      fastest = Math.min(fastest, performance.now() - started);
    }
    best = Math.max(best, (1000 * rows * tokensPerRow(session)) / fastest);
  }
  return best;
}

const outputsOf = (session: Session): Promise<Outputs> =>
  session.run(trialInputs(session, COMPARED_ROWS));

async function* checkGraphs(
  model: string,
  sets: readonly GraphSet[],
  load: (name: string) => Promise<GraphSource>,
  { device, threads }: CheckOptions,
): AsyncGenerator<GraphReport, void> {
  const [own, forCpu] = [
    graphsFor(device === 'cpu' ? 'cuda' : device, sets),
    graphsFor('cpu', sets),
  ];
  if (!own || !forCpu) {
    const { code, reason, remedy } = wrongPrecision(sets);
    throw new GlosskitError({ code, message: `No GPU can be checked: ${reason}.`, remedy });
  }
  async function using<T>(
    name: string,
    on: Device,
    work: (session: Session) => Promise<T>,
    profile?: string,
  ) {
    const session = await createSession(await load(name), on, threads, profile);
    return work(session).finally(() => session.dispose());
  }
  for (const [graph, name] of Object.entries(own.names)) {
    const [found, events] = await profiled((path) => using(name, device, outputsOf, path));
    const agreement = compare(found, await using(name, 'cpu', outputsOf));
    const fellBack = device === 'cpu' ? {} : nodesOnCpu(events);
    const cpuName = forCpu.names[graph] ?? forCpu.names.decoder;
    yield {
      model,
      graph,
      precision: own.precision,
      ...agreement,
      tokensPerSecond: await using(name, device, tokensPerSecond),
      cpu: {
        precision: forCpu.precision,
        tokensPerSecond: await using(cpuName, 'cpu', tokensPerSecond),
      },
      fellBack,
      passed: agreement.difference <= MOST_DIFFERENCE && Object.keys(fellBack).length === 0,
    };
  }
}

/** Checks each graph of a model folder, on made-up inputs. */
export async function* checkModel(
  source: ModelSource,
  options: CheckOptions,
): AsyncGenerator<GraphReport, void> {
  const { files, graphs, kind } = await findModel(source);
  const name = typeof source === 'string' ? source : kind;
  yield* checkGraphs(name, graphs, (file) => graphIn(files, file), options);
}

/**
 * Checks the weightless graphs in a folder, with random weights.
 *
 * @internal The command line has such a folder.
 */
export async function* checkSamples(
  folder: string,
  options: CheckOptions,
): AsyncGenerator<GraphReport, void> {
  const samples = await readSamples(folder);
  for (const [name, sets] of Object.entries(samples.models)) {
    yield* checkGraphs(name, sets, (file) => samples.load(file), options);
  }
}
