export type CrfErrorCode =
  'crf-invalid-input' | 'crf-invalid-option' | 'crf-invalid-model' | 'crf-too-large';

export class CrfError extends Error {
  override readonly name = 'CrfError';

  constructor(
    readonly code: CrfErrorCode,
    message: string,
    readonly remedy: string,
  ) {
    super(message);
  }
}

/** Refuses options that are negative or not finite. */
export function checkNonNegative(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (Number.isFinite(value) && value >= 0) continue;
    throw new CrfError('crf-invalid-option', `${name} is ${value}.`, 'Give a number from 0 up.');
  }
}

/** Refuses an option that is set to none of its `choices`. */
export function checkChoice(name: string, value: string | undefined, choices: string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new CrfError(
    'crf-invalid-option',
    `${name} is "${value}".`,
    `Give ${choices.join(' or ')}.`,
  );
}

/** Refuses options that are not whole numbers from 1 up. */
export function checkCounts(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (Number.isInteger(value) && value >= 1) continue;
    const remedy = 'Give a whole number from 1 up.';
    throw new CrfError('crf-invalid-option', `${name} is ${value}.`, remedy);
  }
}
