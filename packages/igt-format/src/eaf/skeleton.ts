import type { Sentence } from '../model.js';
import { node, serializeDocument, type XmlNode } from '../xml/serialize.js';
import { constraintNode, typeNode } from './editor.js';

/** With no recording to align to, each sentence gets a span of this many milliseconds. */
const SPAN = 3000;

/** A file with each sentence's label, text and translation, into which analyses are then written. */
export function skeletonOf(sentences: readonly Sentence[]): string {
  let lastId = sentences.length;
  const annotation = (name: string, attributes: XmlNode['attributes'], value: string): XmlNode =>
    node('ANNOTATION', {}, [node(name, attributes, [node('ANNOTATION_VALUE', {}, value)])]);
  const references = sentences.map(({ id }, i) => {
    const slots = { TIME_SLOT_REF1: `ts${2 * i + 1}`, TIME_SLOT_REF2: `ts${2 * i + 2}` };
    return annotation(
      'ALIGNABLE_ANNOTATION',
      { ANNOTATION_ID: `a${i + 1}`, ...slots },
      id ?? String(i + 1),
    );
  });
  const beneath = (
    TIER_ID: string,
    valueOf: (sentence: Sentence) => string | undefined,
  ): XmlNode => {
    const annotations = sentences.flatMap((sentence, i) => {
      const value = valueOf(sentence);
      return value
        ? annotation(
            'REF_ANNOTATION',
            { ANNOTATION_ID: `a${++lastId}`, ANNOTATION_REF: `a${i + 1}` },
            value,
          )
        : [];
    });
    return node('TIER', { LINGUISTIC_TYPE_REF: 'line', PARENT_REF: 'ref', TIER_ID }, annotations);
  };
  const tiers = [
    node('TIER', { LINGUISTIC_TYPE_REF: 'ref', TIER_ID: 'ref' }, references),
    beneath('tx', ({ text, words }) => text.trim() || words.map(({ form }) => form).join(' ')),
    beneath('ft', ({ translation }) => translation),
    beneath('note', ({ unalignedGloss }) => unalignedGloss),
  ];
  const slots = sentences.flatMap((_, i) =>
    [0, 1].map((side) =>
      node('TIME_SLOT', {
        TIME_SLOT_ID: `ts${2 * i + side + 1}`,
        TIME_VALUE: String((i + side) * SPAN),
      }),
    ),
  );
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
      node('PROPERTY', { NAME: 'lastUsedAnnotationId' }, String(lastId)),
    ]),
    node('TIME_ORDER', {}, slots),
    ...tiers,
    typeNode('ref'),
    typeNode('line', 'Symbolic_Association'),
    constraintNode('Symbolic_Association'),
  ]);
  return serializeDocument(root, '    ');
}
