import { GlosskitError } from '../problems.js';

const NO_SUCH_FILE = ['There is no such file or folder.', 'Check the path.'] as const;

const SYSTEM_FAULTS: Record<string, readonly [message: string, remedy: string] | undefined> = {
  ENOENT: NO_SUCH_FILE,
  ENOTDIR: NO_SUCH_FILE,
  EISDIR: ['This is a folder.', 'Name a file.'],
  EACCES: ['Permission was denied.', 'Check its permissions, or choose another path.'],
  EPERM: ['Permission was denied.', 'Close any program that has it open, or choose another path.'],
  EBUSY: ['Another program is using this file.', 'Close it there, or choose another path.'],
  ELOOP: ['This link leads back to itself.', 'Check the path.'],
  ENAMETOOLONG: ['This name is too long.', 'Choose a shorter one.'],
  EDQUOT: ['The disk quota is used up.', 'Free some space.'],
  EROFS: ['This place is read-only.', 'Choose another path.'],
  ENOSPC: ['The disk is full.', 'Free some space.'],
  EFBIG: ['The file would be larger than this system allows.', 'Write it somewhere else.'],
  EIO: ['The disk reported a fault.', 'Check the disk, or choose another path.'],
};

function blamed(error: unknown, file: string): unknown {
  if (error instanceof GlosskitError)
    return error.file === undefined ? new GlosskitError({ ...error.toJSON(), file }) : error;
  const code = (error as { code?: string } | undefined)?.code ?? '';
  const fault = SYSTEM_FAULTS[code];
  return fault ? new GlosskitError({ code, message: fault[0], remedy: fault[1], file }) : error;
}

/** Runs `work`, and names `file` in any problem or fault of the file system that it throws. */
export async function inFile<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw blamed(error, file);
  }
}
