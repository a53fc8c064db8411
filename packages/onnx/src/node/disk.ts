import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { missing, type ModelFiles } from '../files.js';

const isAbsence = ({ code }: NodeJS.ErrnoException): boolean =>
  code === 'ENOENT' || code === 'ENOTDIR' || code === 'EISDIR';

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest('hex');
}

export function filesOnDisk(folder: string): ModelFiles {
  const pathOf = (name: string): string => join(folder, name);
  const reading = <T>(name: string, work: (path: string) => Promise<T>): Promise<T> =>
    work(pathOf(name)).catch((error: NodeJS.ErrnoException) => {
      throw isAbsence(error) ? missing(name) : error;
    });
  return {
    pathOf,
    has: (name) =>
      stat(pathOf(name)).then(
        (status) => status.isFile(),
        (error: NodeJS.ErrnoException) => (isAbsence(error) ? false : Promise.reject(error)),
      ),
    read: (name) => reading(name, (path) => readFile(path)),
    sha256: (name) => reading(name, sha256),
    // The runtime finds the weights beside the graph itself.
    graph: (name) => Promise.resolve(pathOf(name)),
  };
}
