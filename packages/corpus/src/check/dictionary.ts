import { matchKey, type LexicalEntry } from '@glosskit/igt-format';
import { citedMorph } from '../attachment.js';
import { entryIn } from '../tally.js';
import { finding, times, type Finding } from './finding.js';
import { skeletonOf, wordsOf } from './spellings.js';
import { asWritten, type Usage } from './usage.js';

/** What a dictionary says of each form. */
export class Senses {
  private readonly byForm = new Map<string, Set<string>>();

  constructor(entries: readonly LexicalEntry[]) {
    for (const { forms, ...entry } of entries) {
      // An entry that was fitted to a corpus has the corpus's own glosses too, but not as senses.
      const glosses = entry.senses?.flatMap((sense) => sense.glosses) ?? entry.glosses;
      for (const form of forms) {
        const key = matchKey(citedMorph(form).bare).toLowerCase();
        const senses = entryIn(this.byForm, key, () => new Set<string>());
        for (const gloss of glosses) senses.add(matchKey(gloss));
      }
    }
  }

  of(form: string): string[] {
    return [...(this.byForm.get(matchKey(form).toLowerCase()) ?? [])];
  }
}

/** `go.PST` agrees with `go`, and `blouse` with `blouse; shirt`. */
function agrees(gloss: string, sense: string): boolean {
  const known = wordsOf(sense.toLowerCase());
  return (
    skeletonOf(gloss) === skeletonOf(sense) ||
    wordsOf(gloss.toLowerCase()).some((word) => known.includes(word))
  );
}

const MOST_SHOWN = 5;

/** Finds the glosses of a dictionary's morphs that none of its senses bears out. */
export function disagreements(usage: Usage, dictionary: Senses): Finding[] {
  return [...usage.byForm].flatMap(([key, glosses]) => {
    const senses = dictionary.of(key);
    if (senses.length === 0) return [];
    return [...glosses]
      .filter(([gloss]) => !senses.some((sense) => agrees(gloss, sense)))
      .map(([odd, tokens]) => {
        const { form, gloss } = asWritten(tokens[0]);
        const listed = senses.slice(0, MOST_SHOWN).map((sense) => `"${sense}"`);
        return finding(['gloss', key, odd], tokens, {
          kind: 'dictionary',
          // A gloss that is used often is more likely a homophone that the dictionary lacks.
          score: 0.3 + 0.3 / tokens.length,
          form,
          gloss,
          replaces: 'gloss',
          suggestion: senses[0],
          reason: `The dictionary has ${listed.join(', ')} for "${form}", which is glossed "${gloss}" ${times(tokens.length)}.`,
        });
      });
  });
}
