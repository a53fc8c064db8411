import type { Sentence } from '../model.js';
import type { LongText } from '../pieces.js';
import { node, serializeLongDocument, type XmlNode } from '../xml/index.js';
import { newName, newType } from './names.js';
import {
  annotationNode,
  constraintNode,
  languageId,
  languageNode,
  LAST_ID,
  tierNode,
  typeNode,
} from './nodes.js';
import { slotNode } from './time-order.js';

/** With no times to go by, each sentence gets a span of this many milliseconds. */
const SPAN = 3000;
/** A property of the header, which says that the times were made up. */
export const PLACEHOLDER_TIMES = 'glosskitPlaceholderTimes';
/** Beyond this, speakers would need more tiers than a file may have. */
const MOST_SPEAKERS = 100;

/** Whether the times keep the sentences in order, with no overlap on one tier. */
function hasUsableTimes(
  sentences: readonly Sentence[],
  speakerOf: (sentence: Sentence) => string,
): boolean {
  const ends = new Map<string, number>();
  return sentences.every((sentence, i) => {
    const { time } = sentence;
    const earliest = Math.max(
      sentences[i - 1]?.time?.start ?? 0,
      ends.get(speakerOf(sentence)) ?? 0,
    );
    ends.set(speakerOf(sentence), time?.end ?? 0);
    return time !== undefined && time.start >= earliest && time.end >= time.start;
  });
}

/** A file with each sentence's label and text, into which the rest is then written. */
export function skeletonOf(sentences: readonly Sentence[]): LongText {
  const names = new Set(sentences.map(({ speaker = '' }) => speaker.trim()));
  const speakerOf = ({ speaker = '' }: Sentence): string =>
    names.size > MOST_SPEAKERS ? '' : speaker.trim();
  const isTimed = hasUsableTimes(sentences, speakerOf);
  const spans = sentences.map(({ time }, i) =>
    (isTimed && time ? [time.start, time.end] : [i * SPAN, (i + 1) * SPAN]).map((at) => ({
      id: '',
      time: Math.round(at),
      isTimed: true,
    })),
  );
  const slots = spans.flat().sort((a, b) => a.time - b.time);
  slots.forEach((slot, i) => (slot.id = `ts${i + 1}`));
  const language = languageId(sentences.find(({ languages }) => languages?.text)?.languages?.text);

  const tiers = [...new Set(sentences.map(speakerOf))].flatMap((speaker): XmlNode[] => {
    const own = [...sentences.entries()].filter(([, sentence]) => speakerOf(sentence) === speaker);
    const [reference, text] = (['reference', 'text'] as const).map((key) => ({
      id: newName(key) + (speaker && `@${speaker}`),
      type: newType(key),
      participant: speaker || undefined,
    }));
    const labels = own.map(([i, { id }]) =>
      annotationNode({ id: `a${2 * i + 1}`, value: id ?? String(i + 1), slots: spans[i] }),
    );
    const texts = own.map(([i, { text, words }]) => {
      const value = text.trim() || words.map(({ form }) => form).join(' ');
      return annotationNode({ id: `a${2 * i + 2}`, value, parent: { id: `a${2 * i + 1}` } });
    });
    return [tierNode(reference, labels), tierNode({ ...text, language, parent: reference }, texts)];
  });
  const attributes = {
    AUTHOR: '',
    // Fixed, so that the same input gives the same file.
    DATE: '1970-01-01T00:00:00Z',
    FORMAT: '3.0',
    VERSION: '3.0',
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
    'xsi:noNamespaceSchemaLocation': 'http://www.mpi.nl/tools/elan/EAFv3.0.xsd',
  };
  const root = node('ANNOTATION_DOCUMENT', attributes, [
    node('HEADER', { MEDIA_FILE: '', TIME_UNITS: 'milliseconds' }, [
      node('PROPERTY', { NAME: LAST_ID }, String(2 * sentences.length)),
      ...(isTimed ? [] : [node('PROPERTY', { NAME: PLACEHOLDER_TIMES }, String(SPAN))]),
    ]),
    node('TIME_ORDER', {}, slots.map(slotNode)),
    ...tiers,
    typeNode(newType('reference')),
    typeNode(newType('text'), 'Symbolic_Association'),
    ...(language ? [languageNode(language)] : []),
    constraintNode('Symbolic_Association'),
  ]);
  return serializeLongDocument(root, '    ');
}

/** Takes away a time that was made up, and that nobody has aligned since. */
export function dropPlaceholderTime(sentence: Sentence): void {
  const { time } = sentence;
  if (time && time.start % SPAN === 0 && time.end === time.start + SPAN) delete sentence.time;
}
