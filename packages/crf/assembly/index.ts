// The WebAssembly kernel, in AssemblyScript. A `usize` is a byte address or a size in bytes.
// Relaxed SIMD and the host's Math are avoided, so every engine computes the same bits.
export { configureChain, loadTransitions, finishTransitions } from './chain';
export * from './dictionary';
export * from './likelihood';
export { exponentiate } from './rows';
export * from './vectors';
export { sweep } from './sweep';
export { bestPath } from './viterbi';
export * from './keyed';
