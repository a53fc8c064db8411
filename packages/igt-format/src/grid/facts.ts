// The columns that describe a sentence as a whole.
import type { Sentence } from '../model.js';
import { formatTime, parseSpan } from '../shared/times.js';
import { isStarred } from '../typography.js';
import type { Values } from './rows.js';

export function readFacts(sentence: Sentence, values: Values): void {
  for (const key of ['id', 'translation', 'speaker'] as const) {
    const value = values[key]?.trim();
    if (value) sentence[key] = value;
  }
  const time = values.start && values.end && parseSpan(values.start, values.end);
  if (time) sentence.time = time;
  if (/[*#?]|^\s*ungram/i.test(values.judgement ?? '')) sentence.ungrammatical = true;
}

/** The facts that `after` gives or changes. One that it leaves out stays as it is. */
export function revisedFacts(before: Sentence, after: Sentence): Values {
  const values: Values = {};
  for (const key of ['translation', 'speaker'] as const)
    if (after[key] !== undefined && after[key] !== (before[key] ?? '')) values[key] = after[key];
  const { time } = after;
  if (time && (time.start !== before.time?.start || time.end !== before.time.end))
    Object.assign(values, { start: formatTime(time.start), end: formatTime(time.end) });
  if (after.ungrammatical && !before.ungrammatical && !isStarred(after.text))
    values.judgement = '*';
  return values;
}
