import type { Sentence } from '@glosskit/igt-format';
import crc32 from 'crc-32';
import { memoised } from '../memo.js';
import type { Project } from '../project.js';

/** A sentence that a person has glossed, in whole or in part. */
export interface Lesson {
  sentence: Sentence;
  /** Tells, from one visit to the next, whether a model has seen the sentence as it now is. */
  fingerprint: number;
  glossedWords: number;
}

export const lessonOf = memoised((sentence: Sentence): Lesson | undefined => {
  const { text, translation, words } = sentence;
  const glossedWords = words.filter(
    ({ gloss, morphs }) => gloss ?? morphs.some((morph) => morph.gloss),
  ).length;
  if (glossedWords === 0 || sentence.synthetic || sentence.ungrammatical) return undefined;
  const fingerprint = crc32.str(JSON.stringify([text, translation, words]));
  return { sentence, fingerprint, glossedWords };
});

export const lessonsInText = memoised((sentences: readonly Sentence[]) =>
  sentences.flatMap((sentence) => lessonOf(sentence) ?? []),
);

export function lessonsIn({ texts }: Project): Lesson[] {
  return ([] as Lesson[]).concat(...texts.map(({ sentences }) => lessonsInText(sentences)));
}

/** A model keeps one lesson for each transcription, so a repeated one gives its most glossed. */
export function byTranscription(lessons: readonly Lesson[]): Map<string, Lesson> {
  const chosen = new Map<string, Lesson>();
  for (const lesson of lessons) {
    const rival = chosen.get(lesson.sentence.text);
    if (!rival || lesson.glossedWords > rival.glossedWords)
      chosen.set(lesson.sentence.text, lesson);
  }
  return chosen;
}
