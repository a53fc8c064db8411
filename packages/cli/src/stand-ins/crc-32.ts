// Replaces the package in the bundle: Node's own is several times as fast on a model file.
import { crc32 } from 'node:zlib';

const signed = (data: string | Uint8Array): number => crc32(data) | 0;

export default { buf: signed, str: signed };
