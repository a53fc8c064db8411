import { crfError } from '../errors.js';
import { instantiate, type Kernel, type Memory } from './kernel.js';

/** Less than WebAssembly allows, so that an address is always a positive 32-bit integer. */
const MAX_BYTES = 2 ** 31 - 1;
const FIRST_SCRATCH_BYTES = 4096;

interface Views {
  u16: Uint16Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}

/** A kernel whose memory grows on demand, and is freed with this object. */
export class Heap {
  readonly kernel: Kernel;
  private readonly memory: Memory;
  private cached?: Views;

  constructor() {
    ({ kernel: this.kernel, memory: this.memory } = instantiate());
  }

  /** Views of the whole memory. Growth empties them, so get them again after anything allocates. */
  get views(): Views {
    if (this.cached?.u16.length) return this.cached;
    const { buffer } = this.memory;
    return (this.cached = {
      u16: new Uint16Array(buffer),
      u32: new Uint32Array(buffer),
      f32: new Float32Array(buffer),
      f64: new Float64Array(buffer),
    });
  }

  checkRoom(bytes: number): void {
    if (this.kernel.allocate(0) + bytes <= MAX_BYTES) return;
    throw crfError(
      'crf-too-large',
      'The attributes, or one sequence, need more than 2 GB.',
      'Use fewer or shorter attributes, or shorter sequences.',
    );
  }

  allocate(bytes: number): number {
    this.checkRoom(bytes);
    return this.kernel.allocate(bytes);
  }
}

/** A region that is reused, and replaced when it is too small. */
export class Scratch {
  address = 0;
  size = 0;

  constructor(private readonly heap: Heap) {
    this.reserve(FIRST_SCRATCH_BYTES);
  }

  reserve(bytes: number): number {
    if (bytes > this.size) {
      const size = Math.max(bytes, 2 * this.size);
      this.address = this.heap.allocate(size);
      this.size = size;
    }
    return this.address;
  }
}
