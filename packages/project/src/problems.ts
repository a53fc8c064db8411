import type { Problem } from '@glosskit/core';

/** Any error as plain data. One that came from a worker has a problem's fields but not its class. */
export function problemOf(error: unknown, file?: string): Problem {
  const own = (typeof error === 'object' ? (error ?? {}) : {}) as Partial<Problem>;
  const { message = String(error), line, option, candidates } = own;
  const isProblem = typeof own.code === 'string' && own.remedy !== undefined;
  const { code = 'unexpected', remedy = '' } = isProblem ? own : {};
  return { code, message, remedy, file: own.file ?? file, line, option, candidates };
}
