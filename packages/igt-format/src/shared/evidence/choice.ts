import type { Problem } from '@glosskit/core';
import { ambiguous, notInFile, type TierOptions } from '../choices.js';
import { best, type Line } from './lines.js';
import { keyOf, type Role } from './names.js';

export const TIER_OPTIONS = {
  text: 'textTier',
  words: 'wordTier',
  morph: 'morphTier',
  gloss: 'glossTier',
  partOfSpeech: 'posTier',
  translation: 'translationTier',
} as const;

const CONTENTS = {
  text: 'the text',
  morph: 'the morphs',
  gloss: 'the glosses',
  partOfSpeech: 'the parts of speech',
  translation: 'the translation',
};

/** The roles that lines have been given so far, by the user or by evidence. */
export class Choice {
  readonly roles: Partial<Record<Role, Line>> = {};
  readonly problems: Problem[] = [];
  readonly morphLines: Line[] = [];
  readonly wordLines: Line[] = [];

  constructor(
    readonly lines: readonly Line[],
    options: TierOptions,
    private readonly noun: string,
  ) {
    for (const [role, option] of Object.entries(TIER_OPTIONS)) {
      const name = options[option];
      if (name === undefined) continue;
      const line =
        lines.find((other) => other.name === name) ??
        lines.find((other) => keyOf(other.name) === keyOf(name));
      if (!line) throw notInFile(name, option, namesOf(lines));
      this.roles[role as Role] = line;
    }
  }

  /** The lines that have no role yet. */
  get free(): Line[] {
    const taken = new Set([...Object.values(this.roles), ...this.morphLines, ...this.wordLines]);
    return this.lines.filter((line) => !taken.has(line));
  }

  /** The line whose name most suggests the role, unless another's does so as much. */
  named(role: Role, lines: readonly Line[] = this.free): Line | undefined {
    const found = best(lines, (line) => line.named(role) || -Infinity);
    const isTied = lines.some((line) => line !== found && line.named(role) === found?.named(role));
    return isTied ? undefined : found;
  }

  question(role: keyof typeof CONTENTS, candidates: readonly Line[]): Error & Problem {
    const what = `${this.noun} holds ${CONTENTS[role]}`;
    return ambiguous(what, TIER_OPTIONS[role], namesOf(candidates));
  }

  /** Reports a choice that the reading can do without, or that is only the likeliest. */
  doubt(role: keyof typeof CONTENTS, candidates: readonly Line[]): void {
    const { message, option, candidates: names } = this.question(role, candidates);
    const taken = this.roles[role];
    this.problems.push({
      code: 'unsure-choice',
      message: `${message} ${taken ? `"${taken.name}" was read as that` : 'None was read as that'}.`,
      remedy: 'Choose one if that is wrong.',
      option,
      candidates: names,
    });
  }
}

const namesOf = (lines: readonly Line[]): string[] => lines.map(({ name }) => name);
