import type { Problem } from '@glosskit/core';

/** Each package has its own error class; they share the shape of a `Problem`. */
function isProblem(error: unknown): error is Problem {
  return error instanceof Error && 'code' in error && 'remedy' in error;
}

/** A problem, with the file in which it lies. */
export class FileError extends Error {
  constructor(
    readonly file: string,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }
}

const SYSTEM_FAULTS = new Map([
  ['ENOENT', ['There is no such file or folder.', 'Check the path.']],
  ['ENOTDIR', ['There is no such file or folder.', 'Check the path.']],
  ['EISDIR', ['This is a folder.', 'Name a file.']],
  ['EACCES', ['Permission was denied.', 'Check its permissions, or choose another path.']],
  [
    'EPERM',
    ['Permission was denied.', 'Close any program that has it open, or choose another path.'],
  ],
  ['EBUSY', ['Another program is using this file.', 'Close it there, or choose another path.']],
  ['ELOOP', ['This link leads back to itself.', 'Check the path.']],
  ['ENAMETOOLONG', ['This name is too long.', 'Choose a shorter one.']],
  ['EDQUOT', ['The disk quota is used up.', 'Free some space.']],
  ['EROFS', ['This place is read-only.', 'Choose another path.']],
  ['ENOSPC', ['The disk is full.', 'Free some space.']],
]);

function asProblem(error: unknown): Problem | undefined {
  if (isProblem(error)) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  const fault = SYSTEM_FAULTS.get(code);
  return fault && { code, message: fault[0], remedy: fault[1] };
}

/** Runs `work`, and blames `file` for any problem that it throws. */
export async function inFile<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const problem = asProblem(error);
    throw problem ? new FileError(file, problem) : error;
  }
}

const nameOf = (file: string): string => (file === '-' ? 'standard input' : file);

/** Messages quote users' text, whose line breaks and control codes must not reach the terminal. */
const printable = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A library names the option at fault; here it is a flag. */
function remedyOf({ remedy, option, candidates = [] }: Problem): string {
  if (option === undefined) return remedy;
  const values = candidates.length > 0 ? `: ${candidates.join(', ')}` : '';
  return `${remedy} Use ${flagOf(option)}${values}.`;
}

export function describeProblem(problem: Problem, file = problem.file): string {
  const { message, line } = problem;
  const name = file && nameOf(file);
  const place = [name ?? 'glosskit', name && line].filter(Boolean).join(':');
  return printable(`${place}: ${message} ${remedyOf(problem)}`);
}

export function describeFailure(error: unknown): string {
  if (error instanceof FileError) return describeProblem(error.problem, error.file);
  const problem = asProblem(error);
  if (problem) return describeProblem(problem);
  if (process.env.GLOSSKIT_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return printable(`glosskit: ${String(error)} (set GLOSSKIT_DEBUG=1 for details)`);
}

const MOST_WARNINGS = 10;

/** Prints the first few problems of a file on standard error. */
export function warn(file: string, problems: readonly Problem[]): void {
  for (const problem of problems.slice(0, MOST_WARNINGS)) {
    process.stderr.write(`${describeProblem(problem, file)}\n`);
  }
  if (problems.length > MOST_WARNINGS) {
    const more = problems.length - MOST_WARNINGS;
    process.stderr.write(
      `${nameOf(file)}: ${more} more problems; "glosskit inspect" lists them all.\n`,
    );
  }
}
