import { GlosskitError } from '@glosskit/core';

export type CrfErrorCode =
  'crf-invalid-input' | 'crf-invalid-option' | 'crf-invalid-model' | 'crf-too-large';

export function crfError(code: CrfErrorCode, message: string, remedy: string): GlosskitError {
  return new GlosskitError({ code, message, remedy });
}

/** Refuses options that are negative or not finite. */
export function checkNonNegative(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (Number.isFinite(value) && value >= 0) continue;
    throw crfError('crf-invalid-option', `${name} is ${value}.`, 'Give a number from 0 up.');
  }
}

/** Refuses an option that is set to none of its `choices`. */
export function checkChoice(name: string, value: string | undefined, choices: string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw crfError('crf-invalid-option', `${name} is "${value}".`, `Give ${choices.join(' or ')}.`);
}

/** Refuses options that are not whole numbers from 1 up. */
export function checkCounts(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (Number.isInteger(value) && value >= 1) continue;
    const remedy = 'Give a whole number from 1 up.';
    throw crfError('crf-invalid-option', `${name} is ${value}.`, remedy);
  }
}
