import { stat } from 'node:fs/promises';
import type { PresetName } from '@glosskit/byt5-seq2seq';
import { GlosskitError, type Problem } from '@glosskit/core';
import type { Tagger } from '@glosskit/codeswitch';
import type { Glosser } from '@glosskit/igt-format';
import type { DeviceChoice, Placement, Precision } from '@glosskit/onnx';
import { Option } from 'commander';
import { describeProblem, inFile } from '../io/failures.js';
import { parseWholeNumber } from '../options.js';

export interface DeviceFlags {
  device?: DeviceChoice;
  precision?: Precision;
}

export interface DecodingFlags extends DeviceFlags {
  beams?: number;
  constrain?: boolean;
  language?: string;
  translationLanguage?: string;
  preset?: PresetName;
  /** Hears of output that does not line up with the text being glossed. */
  onProblem?: (problem: Problem) => void;
}

/** Not imported from the package, which would then load whenever any command starts. */
export const DEVICES: readonly DeviceChoice[] = ['auto', 'cuda', 'dml', 'coreml', 'webgpu', 'cpu'];
const PRECISIONS: readonly Precision[] = ['fp32', 'fp16', 'int8', 'int4'];
const PRESETS: readonly PresetName[] = ['glosslm', 'polygloss'];

export function deviceOption(): Option {
  return new Option('--device <name>', 'where a transformer runs').choices(DEVICES).default('auto');
}

export function precisionOption(): Option {
  const description = "which of a transformer's graphs to run (default: by the device)";
  return new Option('--precision <name>', description).choices(PRECISIONS);
}

/** The options that only a ByT5 model heeds. */
export function decodingOptions(): Option[] {
  return [
    new Option('--beams <n>', 'for ByT5: the width of the search').argParser(parseWholeNumber),
    new Option('--no-constrain', 'for ByT5: do not force one gloss for each morph'),
    new Option('--language <name>', "for ByT5: the text's language"),
    new Option('--preset <name>', 'for ByT5: the published glosser that it is').choices(PRESETS),
  ];
}

/** Whether `-m` names a transformer's folder, and not a model file. */
export async function isModelFolder(path: string): Promise<boolean> {
  if (path !== '-' && (await stat(path)).isDirectory()) return true;
  if (!/\.(onnx|safetensors)$/i.test(path)) return false;
  throw new GlosskitError({
    code: 'wrong-model',
    message: 'This is only one file of a transformer.',
    remedy: 'Name the folder that holds its manifest.json or config.json.',
  });
}

/** A provider that was never installed is no news; "glosskit gpu" says how to install it. */
function reportDevice<T extends Placement>(path: string, flags: DeviceFlags, model: T): T {
  if ((flags.device ?? 'auto') !== 'auto') return model;
  process.stderr.write(`${path}: running on ${model.device}.\n`);
  for (const { device, code, reason, remedy } of model.fallbacks) {
    const problem = { code, message: `Not on ${device}: ${reason}.`, remedy };
    if (code !== 'not-installed') process.stderr.write(`${describeProblem(problem, path)}\n`);
  }
  return model;
}

/** Opens an XLM-R or ByT5 glosser. */
export function openGlosserFolder(path: string, flags: DecodingFlags = {}): Promise<Glosser> {
  const { device, precision } = flags;
  return inFile(path, async () => {
    const { findModel } = await import('@glosskit/onnx');
    if ((await findModel(path)).kind !== 'seq2seq') {
      const { openGlosser } = await import('@glosskit/token-classifier');
      return reportDevice(path, flags, await openGlosser(path, { device, precision }));
    }
    const { openSeq2SeqGlosser } = await import('@glosskit/byt5-seq2seq');
    return reportDevice(path, flags, await openSeq2SeqGlosser(path, flags));
  });
}

/** Opens an mBERT tagger, or another token classifier. */
export function openTaggerFolder(path: string, flags: DeviceFlags = {}): Promise<Tagger> {
  return inFile(path, async () => {
    const { openTagger } = await import('@glosskit/token-classifier');
    const { device, precision } = flags;
    return reportDevice(path, flags, await openTagger(path, { device, precision }));
  });
}

export async function ensembleTagger(taggers: readonly Tagger[]): Promise<Tagger> {
  if (taggers.length === 1) return taggers[0];
  const { combineTaggers } = await import('@glosskit/token-classifier');
  return combineTaggers(taggers);
}
