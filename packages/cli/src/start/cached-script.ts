import type { Script } from 'node:vm';

// An `import` would make Node load all that these modules export, such as streams.
const { transcode } = process.getBuiltinModule('node:buffer');
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const vm = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

const CHECKSUM_BYTES = 4;

/** A script, and a file with its compiled form. Without that file it only starts more slowly. */
export class CachedScript {
  private readonly script: Script;
  private readonly sourceChecksum: number;

  constructor(
    filename: string,
    private readonly cache?: string,
  ) {
    const source = fs.readFileSync(filename);
    this.sourceChecksum = crc32(source);
    // Several times as fast as decoding UTF-8 directly.
    const text = transcode(source, 'utf8', 'utf16le').toString('utf16le');
    this.script = new vm.Script(text, { filename, cachedData: this.read() });
  }

  run(): unknown {
    return this.script.runInThisContext();
  }

  /** Keeps what has been compiled so far, unless the cache was good or cannot be written. */
  save(): void {
    const { script, cache } = this;
    if (cache === undefined || script.cachedDataRejected === false) return;
    try {
      fs.mkdirSync(path.dirname(cache), { recursive: true });
      fs.accessSync(path.dirname(cache), fs.constants.W_OK);
      const code = script.createCachedData();
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(crc32(code, this.sourceChecksum));
      fs.writeFileSync(cache, Buffer.concat([code, checksum]));
    } catch {
      // The installation is read-only, or the disk is full.
    }
  }

  /** V8 notices neither a half-written cache nor that of another script of the same length. */
  private read(): Buffer | undefined {
    if (this.cache === undefined) return undefined;
    try {
      const file = fs.readFileSync(this.cache);
      const code = file.subarray(0, -CHECKSUM_BYTES);
      return crc32(code, this.sourceChecksum) === file.readUInt32LE(code.length) ? code : undefined;
    } catch {
      return undefined;
    }
  }
}
