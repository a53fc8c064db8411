import { formatTiers, type Glosser, type Sentence } from '@glosskit/igt-format';
import type { GlossStream } from '@glosskit/igt-format/glossing';

function objectsIn(value: unknown): object[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value, ...Object.values(value).flatMap(objectsIn)];
}

/** A stream gives what one call does, reads no further than its window, and neither shares objects. */
export async function expectStreamsAndCopies(
  glosser: Glosser & { glossStream: GlossStream },
  sentences: readonly Sentence[],
): Promise<void> {
  let read = 0;
  async function* source() {
    for (const sentence of sentences) {
      read++;
      yield sentence;
    }
  }
  const streamed: Sentence[] = [];
  for await (const sentence of glosser.glossStream(source(), { window: 2 })) {
    expect(read - streamed.length).toBeLessThanOrEqual(2);
    streamed.push(sentence);
  }
  const glossed = await glosser.gloss(sentences, { alternatives: 2 });
  expect(streamed.map(formatTiers)).toEqual(glossed.map(formatTiers));
  const given = new Set(objectsIn(sentences));
  expect(objectsIn([glossed, streamed]).filter((object) => given.has(object))).toEqual([]);
}
