import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const exportsFolder = process.env.GLOSSKIT_EXPORTS;

/**
 * Like `test`, but skipped unless GLOSSKIT_EXPORTS names a folder with `bert-base-NER` and `t5-small`
 * in ONNX, and `@huggingface/transformers` installed. Its predecessor is too old for some graphs.
 */
export const exportTest = exportsFolder ? test : test.skip;
export const exportPath = (name: string) => join(exportsFolder ?? '', name);

/** What the pipeline of Transformers.js gives for each text. */
export function transformersJs<Result>(
  task: string,
  folder: string,
  request: { texts: string[]; options: object },
): Result[] {
  const script = join(import.meta.dirname, 'transformers-js.js');
  const args = [script, task, folder, JSON.stringify({ ...request, successorIn: exportsFolder })];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }));
}
