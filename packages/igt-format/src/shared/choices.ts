import { GlosskitError } from '../problems.js';

/** Names the Toolbox marker, ELAN tier or CSV column that holds each part of a sentence. */
export interface TierOptions {
  textTier?: string;
  /** ELAN only: elsewhere the text holds the words. */
  wordTier?: string;
  morphTier?: string;
  glossTier?: string;
  posTier?: string;
  translationTier?: string;
}

const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

function listOf(names: Iterable<string>): string {
  return [...new Set(names)].slice(0, 50).join(', ');
}

export function ambiguous(what: string, option: string, names: Iterable<string>): GlosskitError {
  return new GlosskitError({
    code: 'ambiguous-choice',
    message: `It is not clear which ${what}.`,
    remedy: `Choose with ${flagOf(option)}: ${listOf(names) || 'the file offers none'}.`,
  });
}

export function notInFile(name: string, option: string, names: Iterable<string>): GlosskitError {
  return new GlosskitError({
    code: 'unknown-choice',
    message: `The file has no "${name}" that ${flagOf(option)} can use.`,
    remedy: `Choose one of: ${listOf(names) || 'it offers none, so leave the option out'}.`,
  });
}

/** Drops the fields that are missing or empty. */
export function withoutBlanks(fields: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}

/** How often each value occurs, commonest first, then in order of appearance. */
export function tally(values: Iterable<string>): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
