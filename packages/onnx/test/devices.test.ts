import { readFileSync } from 'node:fs';
import { asFloat32, assertNumbers, findModel, openGraphs } from '@glosskit/onnx';
import type { ModelOptions, Precision } from '@glosskit/onnx';
import { jest } from '@jest/globals';
import { fixturePath } from '#test/data';
import { compare } from '../dist/node/check.js';
import { platform } from '../dist/node/platform.js';
import { nodesOnCpu } from '../dist/node/profile.js';
import { causeIn, logOfFailure, obstacleTo, remedyForLibrary } from '../dist/node/providers.js';
import { randomFloats } from '../dist/node/trial-inputs.js';

describe('on a platform whose GPU starts', () => {
  const graph = readFileSync(fixturePath('neural/hub/ner/onnx/model.onnx'));
  const config = readFileSync(fixturePath('neural/hub/ner/config.json'));
  const NAMES = {
    fp32: 'model.onnx',
    fp16: 'model_fp16.onnx',
    int8: 'model_int8.onnx',
    int4: 'model_q4.onnx',
  };
  const { optionsFor } = platform;

  // The CPU stands in for the GPU: these tests are about the choice alone.
  beforeEach(() => {
    jest.replaceProperty(platform, 'gpus', ['cuda']);
    jest.spyOn(platform, 'obstacleTo').mockResolvedValue(undefined);
    jest.spyOn(platform, 'optionsFor').mockImplementation(() => optionsFor('cpu', 1));
  });
  afterEach(() => jest.restoreAllMocks());

  async function place(precisions: Precision[], options: ModelOptions = {}, others = {}) {
    const graphs = Object.fromEntries(precisions.map((precision) => [NAMES[precision], graph]));
    const model = await findModel({ 'config.json': config, ...graphs, ...others });
    return (await openGraphs(model, options)).placement;
  }

  test.each<[Precision[], ModelOptions, string]>([
    [['fp32', 'fp16', 'int8'], {}, 'cuda fp16'],
    [['fp32', 'int8'], {}, 'cuda fp32'],
    [['fp32', 'fp16'], { precision: 'fp32' }, 'cuda fp32'],
    [['fp16', 'int8'], { device: 'cpu' }, 'cpu int8'],
    [['fp32', 'fp16', 'int8'], { device: 'cpu' }, 'cpu fp32'],
    [['fp32', 'int8'], { precision: 'int8' }, 'cpu int8'],
    [['int4'], {}, 'cpu int4'],
  ])('%j with %j runs as %s', async (precisions, options, expected) => {
    const { device, precision } = await place(precisions, options);
    expect(`${device} ${precision}`).toBe(expected);
  });

  test('an int8 export is not said to run on the GPU', async () => {
    const model = await findModel(fixturePath('neural/tagger-int8'));
    expect((await openGraphs(model)).placement).toMatchObject({
      device: 'cpu',
      fallbacks: [{ device: 'cuda', code: 'wrong-precision' }],
    });
    await expect(openGraphs(model, { device: 'cuda' })).rejects.toMatchObject({
      code: 'device-unavailable',
      message: expect.stringContaining('int8'),
    });
  });

  test('a graph that the GPU refuses gives way to the CPU, with the reason', async () => {
    expect(await place(['fp32'], {}, { [NAMES.fp16]: config })).toMatchObject({
      device: 'cpu',
      precision: 'fp32',
      fallbacks: [{ code: 'graph-refused', reason: expect.stringContaining('could not open') }],
    });
  });
});

const withoutCuda =
  process.platform === 'linux' && process.arch === 'x64' && (await obstacleTo('cuda'));
(withoutCuda ? test : test.skip)("the cause of CUDA's failure is read from the log", async () => {
  expect(causeIn(await logOfFailure('cuda'))).toMatch(/\.so[.\d]*: cannot open|^CUDA failure \d+/);
});

test('a cause loses the paths around it, and its remedy names the version of CUDA', () => {
  const thrown =
    'cuda_call.cc:129 CudaCall(ERRTYPE) CUDA failure 35: The driver is too old ; GPU=-1 ; hostname=a';
  expect(causeIn(thrown)).toBe('CUDA failure 35: The driver is too old');
  expect(remedyForLibrary('libcublasLt.so.12')).toContain('CUDA 12');
  expect(remedyForLibrary('libcuda.so.1')).toContain('driver');
});

test('a node counts as fallen back once, unless it works on shapes or positions', () => {
  const node = (name: string, provider: string, input: object, output: object) => ({
    name,
    args: {
      op_name: name,
      provider: `${provider}ExecutionProvider`,
      input_type_shape: [input],
      output_type_shape: [output],
    },
  });
  const [shape, matrix] = [{ int64: [3] }, { float: [32, 768] }];
  const product = node('MatMulInteger', 'CPU', { uint8: [32, 768] }, { int32: [32, 768] });
  const events = [
    node('Range', 'CPU', shape, { int64: [32] }),
    node('Sqrt', 'CPU', { float: [] }, { float: [] }),
    node('MatMul', 'CUDA', matrix, matrix),
    node('Gelu', 'CPU', matrix, matrix),
    product,
    product,
    { name: 'model_run' },
  ];
  expect(nodesOnCpu(events)).toEqual({ Gelu: 1, MatMulInteger: 1 });
});

test('a comparison finds a changed label, and an overflow', () => {
  const logits = (...values: number[]) => ({
    logits: { data: Float32Array.from(values), dims: [2, 2] },
  });
  expect(compare(logits(1, 2, 4, 5), logits(1, 2, 4, 3))).toEqual({
    difference: 0.5,
    labels: { equal: 1, total: 2 },
  });
  expect(compare(logits(1, NaN, 4, 3), logits(1, 2, 4, 3)).difference).toBeNaN();
  expect(() => assertNumbers(Float32Array.of(1, NaN))).toThrow('overflows');
});

test('float16 is widened exactly', () => {
  const widened = (data: Float32Array | Uint16Array) => asFloat32({ data, dims: [] }).data;
  const bits = Uint16Array.of(0x3c00, 0xc100, 0x7bff, 1, 0xfc00, 0x7e00);
  expect([...widened(bits)]).toEqual([1, -2.5, 65504, 2 ** -24, -Infinity, NaN]);
  expect(widened(randomFloats('float16', 500, -5))).toEqual(randomFloats('float32', 500, -5));
});
