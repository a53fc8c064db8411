import { GlosskitError } from '@glosskit/core';

/** Names the Toolbox marker, ELAN tier or CSV column that holds each part of a sentence. */
export interface TierOptions {
  textTier?: string;
  /** The line that the morphs stand under, where that is not the text. */
  wordTier?: string;
  morphTier?: string;
  glossTier?: string;
  posTier?: string;
  translationTier?: string;
}

const MOST_CANDIDATES = 50;

const listOf = (names: Iterable<string>): string[] => [...new Set(names)].slice(0, MOST_CANDIDATES);

export function ambiguous(what: string, option: string, names: Iterable<string>): GlosskitError {
  return new GlosskitError({
    code: 'ambiguous-choice',
    message: `It is not clear which ${what}.`,
    remedy: 'Choose one.',
    option,
    candidates: listOf(names),
  });
}

export function notInFile(name: string, option: string, names: Iterable<string>): GlosskitError {
  return new GlosskitError({
    code: 'unknown-choice',
    message: `The file has no "${name}" that can be used for this.`,
    remedy: 'Choose another, or leave the choice out.',
    option,
    candidates: listOf(names),
  });
}

/** `evidence` completes "This is a dictionary, not a text:". */
export function dictionaryAsText(evidence: string): GlosskitError {
  return new GlosskitError({
    code: 'dictionary-as-text',
    message: `This is a dictionary, not a text: ${evidence}.`,
    remedy: 'Give it as a dictionary.',
    option: 'dictionary',
  });
}

/** Drops the fields that are missing or empty. */
export function withoutBlanks(fields: Record<string, string | undefined>): Record<string, string> {
  const filled: Record<string, string> = {};
  for (const key in fields) if (fields[key]) filled[key] = fields[key];
  return filled;
}

/** How often each value occurs, commonest first, then in order of appearance. */
export function tally(values: Iterable<string>): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
