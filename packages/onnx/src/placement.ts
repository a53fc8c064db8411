// Chooses the device and the precision together.
import { GlosskitError } from '@glosskit/core';
import { assertChoice, PRECISIONS, PRECISIONS_FOR } from './devices.js';
import type { Device, Obstacle, Placement, Precision, SessionOptions } from './devices.js';
import type { ModelFiles } from './files.js';
import type { GraphSource } from './platform.js';
import { createSession, onFirstDevice, type Session } from './session.js';

/** A model's graphs at one precision. */
export interface GraphSet {
  precision: Precision;
  /** File names, by role: `model`, or `encoder`, `decoder` and perhaps `withPast`. */
  names: Readonly<Record<string, string>>;
  /** It is used only if asked for, or if the device can run no other. */
  isDoubtful?: boolean;
}

export interface ModelOptions extends SessionOptions {
  /** Which of a folder's graphs to use. By default, the best that the device can run. */
  precision?: Precision;
}

export interface OpenGraphs {
  readonly placement: Placement;
  /** By role. */
  readonly sessions: Readonly<Record<string, Session>>;
  dispose(): Promise<void>;
}

/** The graphs that a device would run, if it can run any. */
export function graphsFor(device: Device, sets: readonly GraphSet[]): GraphSet | undefined {
  const usable = PRECISIONS_FOR[device].flatMap((each) =>
    sets.filter(({ precision }) => precision === each),
  );
  return usable.find(({ isDoubtful }) => !isDoubtful) ?? usable.at(0);
}

export function wrongPrecision([{ precision }]: readonly GraphSet[]): Obstacle {
  return {
    code: 'wrong-precision',
    reason: `the model is in ${precision}, whose operators it would hand to the CPU`,
    remedy: 'Use an export with fp16 or fp32 graphs, or choose the device "cpu".',
  };
}

/** A graph, with the files of weights that PyTorch or Optimum put beside a large one. */
export async function graphIn(files: ModelFiles, name: string): Promise<GraphSource> {
  const weights: string[] = [];
  for (const file of [`${name}.data`, `${name}_data`]) {
    if (await files.has(file)) weights.push(file);
  }
  for (let part = 1; weights.length > 0 && (await files.has(`${name}_data_${part}`)); part++) {
    weights.push(`${name}_data_${part}`);
  }
  return files.graph(name, weights);
}

function withPrecision(sets: readonly GraphSet[], wanted: Precision | undefined) {
  if (wanted === undefined) return sets;
  assertChoice('precision', wanted, PRECISIONS);
  const chosen = sets.filter(({ precision }) => precision === wanted);
  if (chosen.length > 0) return chosen;
  throw new GlosskitError({
    code: 'missing-precision',
    message: `The model folder has no ${wanted} graphs.`,
    remedy: 'Choose a precision that it has.',
    option: 'precision',
    candidates: sets.map(({ precision }) => precision),
  });
}

async function disposeAll(sessions: Record<string, Session>): Promise<void> {
  for (const session of Object.values(sessions)) await session.dispose();
}

/** Opens all of a model's graphs on one device, at a precision that it can run whole. */
export async function openGraphs(
  { files, graphs }: { files: ModelFiles; graphs: readonly GraphSet[] },
  options: ModelOptions = {},
): Promise<OpenGraphs> {
  const sets = withPrecision(graphs, options.precision);
  const { device, opened, fallbacks } = await onFirstDevice(options.device, async (device) => {
    const set = graphsFor(device, sets);
    if (!set) return wrongPrecision(sets);
    const sessions: Record<string, Session> = {};
    try {
      for (const [role, name] of Object.entries(set.names)) {
        sessions[role] = await createSession(await graphIn(files, name), device, options.threads);
      }
    } catch (error) {
      await disposeAll(sessions);
      throw error;
    }
    return { sessions, precision: set.precision };
  });
  const { sessions, precision } = opened;
  return {
    placement: { device, precision, fallbacks },
    sessions,
    dispose: () => disposeAll(sessions),
  };
}
