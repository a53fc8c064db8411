// Runs a Transformers.js pipeline, and prints its results as JSON. It needs a process of its own,
// because its ONNX Runtime cannot load beside ours. Arguments: the task, a folder, and a request.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [task, folder, request] = process.argv.slice(2);
const { texts, options, successorIn } = JSON.parse(request);
const successor = () =>
  createRequire(resolve(successorIn, '_')).resolve('@huggingface/transformers');
const { env, pipeline } = await import(
  successorIn ? pathToFileURL(successor()) : '@xenova/transformers'
);

// It looks for graphs only in onnx/, and Optimum writes them beside the configuration.
const root = mkdtempSync(join(tmpdir(), 'glosskit-'));
process.on('exit', () => rmSync(root, { recursive: true }));
mkdirSync(join(root, 'model'));
const names = readdirSync(folder);
for (const name of names) symlinkSync(resolve(folder, name), join(root, 'model', name));
if (!names.includes('onnx')) symlinkSync(resolve(folder), join(root, 'model/onnx'));

Object.assign(env, { localModelPath: root, allowRemoteModels: false, useFSCache: false });
const run = await pipeline(task, 'model', { quantized: false, dtype: 'fp32' });
const results = [];
for (const text of texts) results.push(await run(text, options));
console.log(JSON.stringify(results));
