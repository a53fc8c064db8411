import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';
import { platform } from '#platform';
import { CHECKSUMS, verifiedFiles } from './checksums.js';
import { filesInMemory, missing, readJson, type ModelFiles, type ModelSource } from './files.js';
import { CONFIG, findHubModel, type HubModel } from './hub-folder.js';
import type { GraphSet } from './placement.js';

const MANIFEST = 'manifest.json';
const FORMAT_VERSION = 1;

const MODEL_KINDS = {
  'morph-classifier': 'a transformer glosser',
  'word-tagger': 'a code-switching tagger',
  seq2seq: 'a sequence-to-sequence glosser',
};
export type ModelKind = keyof typeof MODEL_KINDS;

const VersionSchema = v.looseObject({ format: v.literal('glosskit-onnx'), version: v.number() });
const ManifestSchema = v.looseObject({
  kind: v.picklist(Object.keys(MODEL_KINDS) as ModelKind[]),
  /** The pretrained model that was fine-tuned. */
  base: v.string(),
  /** That of the graphs for the CPU. Those for a GPU have `.fp16` in their names. */
  precision: v.picklist(['fp32', 'int8']),
});
export type Manifest = v.InferOutput<typeof ManifestSchema>;

/** A folder that `finetune` exported. Each file is verified when it is first used. */
export interface ExportedModel {
  readonly kind: ModelKind;
  readonly files: ModelFiles;
  readonly graphs: readonly GraphSet[];
  readonly manifest: Manifest;
}

export interface ModelFolder {
  readonly path: string;
  readonly manifest: Manifest;
  /** The path of a file whose checksum has been verified. */
  file(name: string): string;
}

export function filesOf(source: ModelSource): ModelFiles {
  return typeof source === 'string' ? platform.filesAt(source) : filesInMemory(source);
}

/** Checks a manifest against a valibot schema, naming the first field that is wrong. */
export function parseManifest<T>(schema: v.GenericSchema<unknown, T>, manifest: unknown): T {
  const result = v.safeParse(schema, manifest);
  if (result.success) return result.output;
  throw new GlosskitError({
    code: 'invalid-manifest',
    message: `${MANIFEST} is not a Glosskit manifest: "${v.getDotPath(result.issues[0]) ?? 'format'}" is missing or wrong.`,
    remedy: 'Name a folder that "finetune" exported, or export the model again.',
  });
}

async function manifestIn(files: ModelFiles): Promise<Manifest> {
  if (!(await files.has(MANIFEST))) {
    const remedy = `Name a folder that "finetune" exported, or the one that holds an ONNX export's ${CONFIG}. A model is not downloaded by its name.`;
    throw missing(MANIFEST, remedy);
  }
  const manifest = parseManifest(VersionSchema, await readJson(files, MANIFEST));
  if (manifest.version > FORMAT_VERSION) {
    throw new GlosskitError({
      code: 'newer-model',
      message: `The model has format version ${manifest.version}; this release reads up to ${FORMAT_VERSION}.`,
      remedy: 'Update Glosskit.',
    });
  }
  return parseManifest(ManifestSchema, manifest);
}

/** Reads a folder's manifest without verifying its other files. */
export function readManifest(source: ModelSource): Promise<Manifest> {
  return manifestIn(filesOf(source));
}

function assertKind(found: ModelKind, wanted: ModelKind = found): void {
  if (found === wanted) return;
  throw new GlosskitError({
    code: 'wrong-model',
    message: `This model is ${MODEL_KINDS[found]}, not ${MODEL_KINDS[wanted]}.`,
    remedy: 'Name a model that was trained for this job.',
  });
}

async function findExported(unverified: ModelFiles, wanted: ModelKind | undefined) {
  const manifest = await manifestIn(unverified);
  const { kind, precision } = manifest;
  assertKind(kind, wanted);
  const files = await verifiedFiles(unverified);
  await files.verify(MANIFEST);
  const named = (suffix: string): Record<string, string> =>
    kind === 'seq2seq'
      ? { encoder: `encoder${suffix}.onnx`, decoder: `decoder${suffix}.onnx` }
      : { model: `model${suffix}.onnx` };
  const graphs: GraphSet[] = [{ precision, names: named('') }];
  if (Object.values(named('.fp16')).every((name) => files.names.includes(name))) {
    graphs.push({ precision: 'fp16', names: named('.fp16') });
  }
  return { kind, files, graphs, manifest };
}

/** Finds what a folder holds, whether `finetune` exported it or it has Hugging Face's layout. */
export function findModel(source: ModelSource, kind: 'morph-classifier'): Promise<ExportedModel>;
export function findModel(source: ModelSource, kind?: ModelKind): Promise<ExportedModel | HubModel>;
export async function findModel(
  source: ModelSource,
  kind?: ModelKind,
): Promise<ExportedModel | HubModel> {
  const files = filesOf(source);
  const isExported = (await files.has(MANIFEST)) && (await files.has(CHECKSUMS));
  if (isExported || !(await files.has(CONFIG))) return findExported(files, kind);
  const model = await findHubModel(files);
  assertKind(model.kind, kind);
  return model;
}

/** Opens an exported model of the given kind, and verifies every file in it. */
export async function openModelFolder(path: string, kind: ModelKind): Promise<ModelFolder> {
  const { files, manifest } = await findExported(filesOf(path), kind);
  for (const name of files.names) await files.verify(name);
  return { path, manifest, file: (name) => files.pathOf(name) };
}
