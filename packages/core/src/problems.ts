/** A fault in a user's input or model. It is plain data, so it can be stored or sent to a worker. */
export interface Problem {
  /** Stable, such as `misaligned-word`. */
  code: string;
  message: string;
  /** What to do, in words that suit any app: it names no flag or button. */
  remedy: string;
  file?: string;
  line?: number;
  /** The library option that would mend it, such as `glossTier`. An app names its own control. */
  option?: string;
  /** Values that `option` accepts here. */
  candidates?: string[];
}

/** A problem that stops the work. */
export class GlosskitError extends Error implements Problem {
  override readonly name = 'GlosskitError';
  readonly code: string;
  readonly remedy: string;
  readonly file?: string;
  readonly line?: number;
  readonly option?: string;
  readonly candidates?: string[];

  constructor({ code, message, remedy, file, line, option, candidates }: Problem) {
    super(message);
    this.code = code;
    this.remedy = remedy;
    this.file = file;
    this.line = line;
    this.option = option;
    this.candidates = candidates;
  }

  /** The error as plain data. `JSON.stringify` and `postMessage` would each lose part of it. */
  toJSON(): Problem {
    const { code, message, remedy, file, line, option, candidates } = this;
    return { code, message, remedy, file, line, option, candidates };
  }
}

export function assertFileSize(bytes: number, mostBytes: number): void {
  if (bytes <= mostBytes) return;
  throw new GlosskitError({
    code: 'too-large',
    message: `The file is larger than the limit of ${mostBytes / 2 ** 20} MB.`,
    remedy: 'Split it into smaller files.',
  });
}
