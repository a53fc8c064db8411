import type { Problem } from '@glosskit/core';
import type { Tagger } from '@glosskit/codeswitch';
import type { Glosser } from '@glosskit/igt-format';
import type { Device, DeviceChoice } from '@glosskit/onnx';
import { Option } from 'commander';
import { describeProblem, inFile } from '../io/failures.js';
import { parseWholeNumber } from '../options.js';

export interface DeviceFlags {
  device?: DeviceChoice;
}

export interface DecodingFlags extends DeviceFlags {
  beams?: number;
  constrain?: boolean;
  language?: string;
}

/** Not imported from the package, which would then load whenever any command starts. */
const DEVICES: readonly DeviceChoice[] = ['auto', 'cuda', 'webgpu', 'cpu'];

export function deviceOption(): Option {
  return new Option('--device <name>', 'where a transformer runs').choices(DEVICES).default('auto');
}

/** The options that only a ByT5 model heeds. */
export function decodingOptions(): Option[] {
  return [
    new Option('--beams <n>', 'for ByT5: the width of the search').argParser(parseWholeNumber),
    new Option('--no-constrain', 'for ByT5: do not force one gloss for each morph'),
    new Option('--language <name>', "for ByT5: the text's language, instead of recognising it"),
  ];
}

function reportDevice<T extends { device: Device }>(path: string, flags: DeviceFlags, model: T): T {
  if ((flags.device ?? 'auto') === 'auto') {
    process.stderr.write(`${path}: running on ${model.device}.\n`);
  }
  return model;
}

/** Opens an exported XLM-R or ByT5 glosser. */
export function openGlosserFolder(path: string, flags: DecodingFlags = {}): Promise<Glosser> {
  const { device, beams, constrain, language } = flags;
  return inFile(path, async () => {
    const { readManifest } = await import('@glosskit/onnx');
    if ((await readManifest(path)).kind !== 'seq2seq') {
      const { openGlosser } = await import('@glosskit/token-classifier');
      return reportDevice(path, flags, await openGlosser(path, { device }));
    }
    const { openSeq2SeqGlosser } = await import('@glosskit/byt5-seq2seq');
    const onProblem = (problem: Problem): void => {
      const place = problem.line === undefined ? undefined : `line ${problem.line}`;
      process.stderr.write(`${describeProblem({ ...problem, line: undefined }, place)}\n`);
    };
    const options = { device, beams, constrain, language, onProblem };
    return reportDevice(path, flags, await openSeq2SeqGlosser(path, options));
  });
}

/** Opens an exported mBERT tagger. */
export function openTaggerFolder(path: string, flags: DeviceFlags = {}): Promise<Tagger> {
  return inFile(path, async () => {
    const { openTagger } = await import('@glosskit/token-classifier');
    return reportDevice(path, flags, await openTagger(path, { device: flags.device }));
  });
}

export async function ensembleTagger(taggers: readonly Tagger[]): Promise<Tagger> {
  if (taggers.length === 1) return taggers[0];
  const { combineTaggers } = await import('@glosskit/token-classifier');
  return combineTaggers(taggers);
}
