import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';

const MANIFEST = 'manifest.json';
const CHECKSUMS = 'SHA256SUMS';
const FORMAT_VERSION = 1;
const COPY_AGAIN = 'Copy the whole folder again, or export the model again.';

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
  precision: v.picklist(['fp32', 'int8']),
});
export type Manifest = v.InferOutput<typeof ManifestSchema>;

export interface ModelFolder {
  readonly path: string;
  readonly manifest: Manifest;
  /** The path of a file whose checksum has been verified. */
  file(name: string): string;
}

function damaged(message: string): GlosskitError {
  return new GlosskitError({ code: 'damaged-model', message, remedy: COPY_AGAIN });
}

function missing(name: string): GlosskitError {
  return new GlosskitError({
    code: 'missing-model-file',
    message: `The model folder has no ${name}.`,
    remedy: name === MANIFEST ? 'Name the folder that "finetune" exported.' : COPY_AGAIN,
  });
}

async function reading<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' || error.code === 'ENOTDIR' ? missing(name) : error;
  });
}

export async function readJson(folder: string, name: string): Promise<unknown> {
  const text = await reading(name, readFile(join(folder, name), 'utf8'));
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(`${name} is not valid JSON.`);
  }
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

/** Reads a folder's manifest without verifying its other files. */
export async function readManifest(path: string): Promise<Manifest> {
  const manifest = parseManifest(VersionSchema, await readJson(path, MANIFEST));
  if (manifest.version > FORMAT_VERSION) {
    throw new GlosskitError({
      code: 'newer-model',
      message: `The model has format version ${manifest.version}; this release reads up to ${FORMAT_VERSION}.`,
      remedy: 'Update Glosskit.',
    });
  }
  return parseManifest(ManifestSchema, manifest);
}

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest('hex');
}

async function verifiedFiles(path: string): Promise<Set<string>> {
  const list = await reading(CHECKSUMS, readFile(join(path, CHECKSUMS), 'utf8'));
  const names = new Set<string>();
  for (const line of list.trim().split(/\r?\n/)) {
    const [, checksum, name] = /^([0-9a-f]{64}) {2}(\w[\w.-]*)$/.exec(line) ?? [];
    if (!name) throw damaged(`${CHECKSUMS} is damaged.`);
    if ((await reading(name, sha256(join(path, name)))) !== checksum) {
      throw damaged(`${name} is damaged: its checksum is wrong.`);
    }
    names.add(name);
  }
  return names;
}

/** Opens an exported model of the given kind, and verifies every file in it. */
export async function openModelFolder(path: string, kind: ModelKind): Promise<ModelFolder> {
  const manifest = await readManifest(path);
  if (manifest.kind !== kind) {
    throw new GlosskitError({
      code: 'wrong-model',
      message: `This model is ${MODEL_KINDS[manifest.kind]}, not ${MODEL_KINDS[kind]}.`,
      remedy: 'Name a model that was trained for this job.',
    });
  }
  const names = await verifiedFiles(path);
  const file = (name: string): string => {
    if (!names.has(name)) throw damaged(`${CHECKSUMS} does not list ${name}.`);
    return join(path, name);
  };
  file(MANIFEST);
  return { path, manifest, file };
}
