import { GlosskitError, type Problem } from '@glosskit/core';

export { inFile } from '@glosskit/core/node';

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

function describeFailure(error: unknown): string {
  if (error instanceof GlosskitError) return describeProblem(error);
  if (process.env.GLOSSKIT_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return printable(`glosskit: ${String(error)} (set GLOSSKIT_DEBUG=1 for details)`);
}

/** Prints a failure, and makes the exit code say so. */
export function fail(error: unknown): void {
  process.stderr.write(`${describeFailure(error)}\n`);
  process.exitCode = 1;
}

/** Does `work` on each file. A bad one among several is reported, and does not stop the rest. */
export async function forEachFile<File, Result>(
  files: readonly File[],
  work: (file: File) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [i, file] of files.entries()) {
    try {
      results.push(await work(file));
    } catch (error) {
      const isLastChance = results.length === 0 && i === files.length - 1;
      if (isLastChance || !(error instanceof GlosskitError)) throw error;
      fail(error);
    }
  }
  return results;
}

const MOST_WARNINGS = 10;

/** Prints the first few problems that reading a file found, on standard error. */
export function warn(file: string, problems: readonly Problem[]): void {
  warnOfAll(file, problems.slice(0, MOST_WARNINGS));
  if (problems.length > MOST_WARNINGS) {
    const more = problems.length - MOST_WARNINGS;
    process.stderr.write(
      `${nameOf(file)}: ${more} more problems; "glosskit inspect" lists them all.\n`,
    );
  }
}

export function warnOfAll(file: string, problems: readonly Problem[]): void {
  for (const problem of problems) process.stderr.write(`${describeProblem(problem, file)}\n`);
}
