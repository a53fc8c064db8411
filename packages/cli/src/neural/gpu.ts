import { fileURLToPath } from 'node:url';
import { DEVICE_NAMES, type Device, type DeviceChoice, type Obstacle } from '@glosskit/onnx';
import { checkModel, checkSamples, nativeGpu, obstaclesTo } from '@glosskit/onnx/node';
import type { CheckOptions, GraphReport } from '@glosskit/onnx/node';
import { inFile } from '../io/failures.js';
import { print } from '../io/output.js';
import { formatTable, percent } from '../reports/table.js';

export interface GpuFlags {
  device: DeviceChoice;
  threads?: number;
  json?: boolean;
}

async function checkAll(folders: readonly string[], options: CheckOptions): Promise<GraphReport[]> {
  const reports: GraphReport[] = [];
  async function collect(source: AsyncIterable<GraphReport>): Promise<void> {
    for await (const report of source) {
      process.stderr.write(`Ran ${nameOf(report)}.\n`);
      reports.push(report);
    }
  }
  // bundle.js puts the samples beside the program.
  const samples = fileURLToPath(new URL('./gpu-samples', import.meta.url));
  if (folders.length === 0) await collect(checkSamples(samples, options));
  for (const folder of folders) await inFile(folder, () => collect(checkModel(folder, options)));
  return reports;
}

const nameOf = ({ model, graph }: GraphReport): string =>
  graph === 'model' ? model : `${model} ${graph}`;

/** A reason that starts with the name of a file keeps its case. */
const asSentence = (reason: string): string =>
  reason.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

function describeMissing(device: Device, missing: readonly Obstacle[]): string {
  const lines = missing.map(({ reason, remedy }) => `- ${asSentence(reason)}.\n  ${remedy}\n`);
  return `${DEVICE_NAMES[device]} is not available.\n\n${lines.join('')}\nTransformers still run on the CPU.\n`;
}

function describeReports(device: Device, reports: readonly GraphReport[]): string {
  const rate = (value: number, precision: string): string => `${value.toFixed(0)} (${precision})`;
  const table = formatTable([
    ['Graph', 'Difference', 'Same labels', `Tokens/s on ${device}`, 'Tokens/s on cpu', 'Speed', ''],
    ...reports.map(({ labels, cpu, ...report }, i) => [
      nameOf(reports[i]),
      percent(report.difference),
      labels.total > 0 ? `${labels.equal} of ${labels.total}` : '',
      rate(report.tokensPerSecond, report.precision),
      rate(cpu.tokensPerSecond, cpu.precision),
      `${(report.tokensPerSecond / cpu.tokensPerSecond).toFixed(2)}×`,
      report.passed ? 'ok' : 'FAILED',
    ]),
  ]);
  if (device === 'cpu') return `${table}\nNo GPU was used.\n`;
  const fellBack = reports.flatMap((report) => {
    const nodes = Object.entries(report.fellBack).map(
      ([operator, count]) => `${count} ${operator}`,
    );
    return nodes.length > 0 ? `${nameOf(report)} ran on the CPU: ${nodes.join(', ')}.\n` : [];
  });
  return `${table}\n${fellBack.join('') || 'No node fell back to the CPU, shape arithmetic aside.\n'}`;
}

/** Exits with 1 unless the device starts, and every graph runs whole on it and agrees with the CPU. */
export async function checkGpu(folders: readonly string[], flags: GpuFlags): Promise<void> {
  const device = flags.device === 'auto' ? nativeGpu() : flags.device;
  const missing = device === 'cpu' ? [] : await obstaclesTo(device);
  const graphs = missing.length > 0 ? [] : await checkAll(folders, { ...flags, device });
  const passed = missing.length === 0 && graphs.every((report) => report.passed);
  if (!passed) process.exitCode = 1;
  if (flags.json) return print(`${JSON.stringify({ device, passed, missing, graphs }, null, 2)}\n`);
  return print(
    missing.length > 0 ? describeMissing(device, missing) : describeReports(device, graphs),
  );
}
