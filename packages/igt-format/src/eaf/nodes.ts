import { node, type XmlNode } from '../xml/index.js';
import { idText, type Annotation, type AnnotationId, type Tier } from './graph.js';

export type Stereotype = 'Symbolic_Subdivision' | 'Symbolic_Association';

export const LAST_ID = 'lastUsedAnnotationId';

export function annotationNode(
  {
    id,
    value,
    parent,
    slots,
  }: Pick<Annotation, 'id' | 'value'> & { parent?: { id: AnnotationId }; slots?: { id: string }[] },
  more: XmlNode['attributes'] = {},
): XmlNode {
  const links = slots
    ? { TIME_SLOT_REF1: slots[0].id, TIME_SLOT_REF2: slots[1].id }
    : { ANNOTATION_REF: parent && idText(parent.id) };
  const content = [node('ANNOTATION_VALUE', {}, value)];
  const name = slots ? 'ALIGNABLE_ANNOTATION' : 'REF_ANNOTATION';
  return node('ANNOTATION', {}, [
    node(name, { ANNOTATION_ID: idText(id), ...links, ...more }, content),
  ]);
}

export function tierNode(
  {
    id,
    type,
    parent,
    participant,
    language,
  }: Pick<Tier, 'id' | 'type' | 'participant' | 'language'> & { parent?: { id: string } },
  annotations: Iterable<XmlNode>,
): XmlNode {
  const attributes = {
    LANG_REF: language,
    LINGUISTIC_TYPE_REF: type,
    PARENT_REF: parent?.id,
    PARTICIPANT: participant,
    TIER_ID: id,
  };
  return node('TIER', attributes, annotations);
}

export function typeNode(id: string, constraint?: Stereotype): XmlNode {
  return node('LINGUISTIC_TYPE', {
    CONSTRAINTS: constraint,
    GRAPHIC_REFERENCES: 'false',
    LINGUISTIC_TYPE_ID: id,
    TIME_ALIGNABLE: String(!constraint),
  });
}

/** The schema lets a constraint go without a description, but pympi-ling does not. */
export function constraintNode(stereotype: Stereotype): XmlNode {
  return node('CONSTRAINT', { DESCRIPTION: stereotype.replace('_', ' '), STEREOTYPE: stereotype });
}

/** The code, if it can be the id of a `<LANGUAGE>`. */
export const languageId = (code?: string): string | undefined =>
  code && /^[a-z][\w.-]*$/i.test(code) ? code : undefined;

export const languageNode = (id: string): XmlNode => node('LANGUAGE', { LANG_ID: id });
