import { GlosskitError } from '@glosskit/core';
import type { GraphSource } from './platform.js';

/**
 * A model folder: its path in Node, its address in a browser, or anywhere its files by name, such
 * as `{ 'config.json': blob, 'onnx/model.onnx': bytes }`.
 */
export type ModelSource = string | Readonly<Record<string, Uint8Array | Blob>>;

/** The files of a folder. All but `has` reject if the file is missing. */
export interface ModelFiles {
  has(name: string): Promise<boolean>;
  read(name: string): Promise<Uint8Array>;
  sha256(name: string): Promise<string>;
  /** `weights` are the files beside the graph that hold its weights. */
  graph(name: string, weights: readonly string[]): Promise<GraphSource>;
  /** How a caller's own code can name the file. */
  pathOf(name: string): string;
}

const COPY_AGAIN = 'Copy the whole folder again, or export the model again.';

export function damaged(message: string): GlosskitError {
  return new GlosskitError({ code: 'damaged-model', message, remedy: COPY_AGAIN });
}

export function missing(name: string, remedy = COPY_AGAIN): GlosskitError {
  const message = `The model folder has no ${name}.`;
  return new GlosskitError({ code: 'missing-model-file', message, remedy });
}

export async function readText(files: ModelFiles, name: string): Promise<string> {
  return new TextDecoder().decode(await files.read(name));
}

export async function readJson(files: ModelFiles, name: string): Promise<unknown> {
  const text = await readText(files, name);
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(`${name} is not valid JSON.`);
  }
}

async function sha256Of(bytes: Uint8Array): Promise<string> {
  if (!crypto.subtle) {
    throw new GlosskitError({
      code: 'insecure-page',
      message: "The browser does not let this page verify the model's checksums.",
      remedy: 'Serve the page over HTTPS, or from localhost.',
    });
  }
  const digest = await crypto.subtle.digest('SHA-256', bytes);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Files that can only be read whole. Each is read once, for its checksum and its use alike. */
export function filesOfReader(
  has: ModelFiles['has'],
  load: (name: string) => Promise<Uint8Array | ArrayBuffer | undefined>,
  pathOf: ModelFiles['pathOf'] = (name) => name,
): ModelFiles {
  const loaded = new Map<string, Uint8Array>();
  async function read(name: string): Promise<Uint8Array> {
    const content = loaded.get(name) ?? (await load(name));
    if (!content) throw missing(name);
    const bytes = ArrayBuffer.isView(content) ? content : new Uint8Array(content);
    loaded.set(name, bytes);
    return bytes;
  }
  return {
    has,
    read,
    pathOf,
    sha256: async (name) => sha256Of(await read(name)),
    async graph(name, weights) {
      const graph = await read(name);
      const externalData = await Promise.all(
        weights.map(async (file) => ({ path: file.replace(/.*\//, ''), data: await read(file) })),
      );
      // The runtime makes its own copy.
      for (const file of [name, ...weights]) loaded.delete(file);
      return { graph, externalData };
    },
  };
}

export function filesInMemory(contents: Exclude<ModelSource, string>): ModelFiles {
  const byName = new Map(Object.entries(contents));
  return filesOfReader(
    (name) => Promise.resolve(byName.has(name)),
    async (name) => {
      const content = byName.get(name);
      return content && 'arrayBuffer' in content ? content.arrayBuffer() : content;
    },
  );
}
