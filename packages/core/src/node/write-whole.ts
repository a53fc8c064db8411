// write-file-atomic ignores a short write, so that a full disk would pass unnoticed.
import { createReadStream, rmSync, type Stats } from 'node:fs';
import { lstat, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inFile } from './faults.js';

export type FileData = string | Uint8Array | AsyncIterable<string | Uint8Array>;

export interface FileToWrite {
  path: string;
  data: FileData;
}

export interface WriteWholeOptions {
  /** Hears where a file that was replaced is kept. */
  onBackup?: (backup: string, path: string) => void;
}

const drafts = new Set<string>();

/** Deletes the drafts of writes that are under way. Call it when the process is interrupted. */
export function discardDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** Puts the data on the disk beside `target`, under a name that `own` records. */
async function writeDraft(
  target: string,
  data: FileData,
  replaced: Stats | undefined,
  own: string[],
): Promise<string> {
  const draft = join(dirname(target), `.glosskit-${crypto.randomUUID()}.tmp`);
  drafts.add(draft);
  own.push(draft);
  const file = await open(draft, 'wx', replaced?.mode);
  try {
    await writeFile(file, data);
    // Some file systems have no permissions to set.
    if (replaced) await file.chmod(replaced.mode).catch(() => undefined);
    await file.sync();
  } finally {
    await file.close();
  }
  return draft;
}

async function digestOf(path: string): Promise<string> {
  const hash = (await import('node:crypto')).createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

async function freeBackupName(path: string): Promise<string> {
  let number = 1;
  while (await lstat(`${path}.${number}.bak`).catch(() => undefined)) number++;
  return `${path}.${number}.bak`;
}

/** Does all that can fail for lack of space, and returns the step that puts the file in place. */
async function prepare(
  { path, data }: FileToWrite,
  { onBackup }: WriteWholeOptions,
  own: string[],
): Promise<() => Promise<void>> {
  const replaced = await stat(path).catch(() => undefined);
  // Renaming over a device or pipe, such as /dev/null, would replace it.
  if (replaced && !replaced.isFile()) return () => writeFile(path, data);
  const target = replaced ? await realpath(path) : path;
  const draft = await writeDraft(target, data, replaced, own);
  if (!replaced?.size) return () => rename(draft, target);
  const isSameSize = (await stat(draft)).size === replaced.size;
  if (isSameSize && (await digestOf(draft)) === (await digestOf(target)))
    return () => rename(draft, target);
  const copy = await writeDraft(path, createReadStream(target), replaced, own);
  return async () => {
    const backup = await freeBackupName(path);
    await rename(copy, backup);
    onBackup?.(backup, path);
    await rename(draft, target);
  };
}

/** Like {@link writeWhole}, for files that belong together: none changes until all are on the disk. */
export async function writeTogether(
  files: readonly FileToWrite[],
  options: WriteWholeOptions = {},
): Promise<void> {
  const own: string[] = [];
  try {
    const commits = [];
    for (const file of files)
      commits.push(await inFile(file.path, () => prepare(file, options, own)));
    for (const [i, commit] of commits.entries()) await inFile(files[i].path, commit);
  } finally {
    for (const draft of own) {
      await rm(draft, { force: true }).catch(() => undefined);
      drafts.delete(draft);
    }
  }
}

/**
 * Writes a file whole or not at all. A different file of that name may hold a person's work, so it
 * is kept as `NAME.1.bak`, or under the next free number.
 */
export function writeWhole(
  path: string,
  data: FileData,
  options?: WriteWholeOptions,
): Promise<void> {
  return writeTogether([{ path, data }], options);
}
