import { GlosskitError } from '@glosskit/core';
import { platform } from '#platform';
import { assertChoice, DEVICE_NAMES, DEVICES } from './devices.js';
import type { Device, DeviceChoice, Fallback, Obstacle, SessionOptions } from './devices.js';
import { firstLine, LOG_ONLY_FATAL, type GraphSource, type InputInfo } from './platform.js';
import type { Runtime, RuntimeSession } from './platform.js';
import { asFloat32, fromRuntime, toRuntime, type Inputs, type Tensor } from './tensors.js';

export interface Session {
  /** The device that the graph runs on. */
  readonly device: Device;
  readonly inputs: ReadonlyMap<string, InputInfo>;
  readonly outputs: readonly string[];
  /**
   * Runs the graph, and gives the named outputs, or all, in float32. An input that the graph does
   * not take is left out, and integers are widened if it takes 64 bits.
   */
  run(inputs: Inputs, outputs?: readonly string[]): Promise<Record<string, Tensor>>;
  /** The same, but leaves float16 as it is, for outputs that go back into a graph. */
  runRaw(inputs: Inputs, outputs?: readonly string[]): Promise<Inputs>;
  dispose(): Promise<void>;
}

function wrap({ Tensor }: Runtime, opened: RuntimeSession, device: Device): Session {
  let session: RuntimeSession | undefined = opened;
  const inputs = new Map(opened.inputMetadata.map((input) => [input.name, input]));
  const outputs = opened.outputNames;

  async function runRaw(given: Inputs, wanted = outputs): Promise<Inputs> {
    if (!session) {
      throw new GlosskitError({
        code: 'disposed',
        message: 'This model has been disposed of.',
        remedy: 'Open it again.',
      });
    }
    const feeds: Parameters<RuntimeSession['run']>[0] = {};
    for (const { name, type } of inputs.values()) {
      const tensor = given[name];
      if (tensor) feeds[name] = new Tensor(type, toRuntime(tensor.data, type), tensor.dims);
    }
    const results = await session.run(feeds, wanted).catch((error: unknown) => {
      throw new GlosskitError({
        code: 'graph-failed',
        message: `The graph failed on ${device} (${firstLine(error)}).`,
        remedy: device === 'cpu' ? 'Export the model again.' : 'Choose the device "cpu".',
      });
    });
    return Object.fromEntries(wanted.map((name) => [name, fromRuntime(results[name])]));
  }

  return {
    device,
    inputs,
    outputs,
    runRaw,
    async run(given, wanted) {
      const results = Object.entries(await runRaw(given, wanted));
      return Object.fromEntries(results.map(([name, tensor]) => [name, asFloat32(tensor)]));
    },
    async dispose() {
      const releasing = session?.release();
      session = undefined;
      await releasing;
    },
  };
}

/** With `profile`, the runtime records each node that it runs, in a file whose name starts so. */
export async function createSession(
  source: GraphSource,
  device: Device,
  threads?: number,
  profile?: string,
): Promise<Session> {
  const runtime = await platform.loadRuntime();
  const { graph, externalData = [] } = typeof source === 'string' ? { graph: source } : source;
  try {
    const session = await runtime.InferenceSession.create(graph, {
      ...platform.optionsFor(device, threads),
      logSeverityLevel: LOG_ONLY_FATAL,
      ...(externalData.length > 0 && { externalData }),
      ...(profile && { enableProfiling: true, profileFilePrefix: profile }),
    });
    const wrapped = wrap(runtime, session, device);
    if (!profile) return wrapped;
    return { ...wrapped, dispose: () => (session.endProfiling(), wrapped.dispose()) };
  } catch (error) {
    const cause = firstLine(error);
    throw new GlosskitError({
      code: 'invalid-graph',
      message: `ONNX Runtime could not open the graph (${cause}).`,
      remedy: /protobuf parsing failed/i.test(cause)
        ? 'The file is incomplete, or is no graph. Copy it again; in a Git clone, run "git lfs pull".'
        : 'Update ONNX Runtime, or export the model again.',
    });
  }
}

function refusal(error: unknown): Obstacle {
  if (!(error instanceof GlosskitError) || error.code !== 'invalid-graph') throw error;
  const reason = error.message.slice(0, -1);
  return { code: 'graph-refused', reason, remedy: 'Choose the device "cpu".' };
}

const isObstacle = (value: object): value is Obstacle => 'reason' in value;

/**
 * Calls `open` with the chosen device or, for `auto`, with each that starts until one succeeds.
 * Given a list of providers, the runtime would throw if the first is absent.
 */
export async function onFirstDevice<T extends object>(
  choice: DeviceChoice = 'auto',
  open: (device: Device) => Promise<T | Obstacle>,
): Promise<{ device: Device; opened: T; fallbacks: Fallback[] }> {
  assertChoice('device', choice, DEVICES);
  await platform.loadRuntime();
  const fallbacks: Fallback[] = [];
  for (const device of choice === 'auto' ? platform.gpus : choice === 'cpu' ? [] : [choice]) {
    const opened = (await platform.obstacleTo(device)) ?? (await open(device).catch(refusal));
    if (!isObstacle(opened)) return { device, opened, fallbacks };
    fallbacks.push({ device, ...opened });
    if (choice === 'auto') continue;
    const message = `${DEVICE_NAMES[device]} is not available: ${opened.reason}.`;
    throw new GlosskitError({ code: 'device-unavailable', message, remedy: opened.remedy });
  }
  // The CPU runs every precision, so nothing is an obstacle to it.
  return { device: 'cpu', opened: (await open('cpu')) as T, fallbacks };
}

/** Opens one ONNX graph as it is. `openGraphs` also chooses the precision for the device. */
export async function openSession(
  source: GraphSource,
  { device, threads }: SessionOptions = {},
): Promise<Session & { readonly fallbacks: readonly Fallback[] }> {
  const first = await onFirstDevice(device, (each) => createSession(source, each, threads));
  return { ...first.opened, fallbacks: first.fallbacks };
}
