/** A fault that did not stop the work. */
export interface Problem {
  /** Stable, such as `misaligned-word`. */
  code: string;
  message: string;
  remedy: string;
  line?: number;
}

/** A fault in the user's input or model, with what to do about it. */
export class GlosskitError extends Error implements Problem {
  override readonly name = 'GlosskitError';
  readonly code: string;
  readonly remedy: string;
  readonly line?: number;

  constructor({ code, message, remedy, line }: Problem) {
    super(message);
    this.code = code;
    this.remedy = remedy;
    this.line = line;
  }
}
