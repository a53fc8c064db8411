/// <reference types="node" />
// What `#crc32` is under Node. It checks a large model several times as fast.
export { crc32 } from 'node:zlib';
