export { XmlEditor } from './editor.js';
export { parseXml, XML_LIMITS, XmlReader, type XmlElement, type XmlOptions } from './parse.js';
export {
  escapeXml,
  node,
  serialize,
  serializeDocument,
  serializeLongDocument,
  type XmlNode,
} from './serialize.js';
export {
  allText,
  childNamed,
  childrenNamed,
  detached,
  plainText,
  rootName,
  ValuePool,
} from './tree.js';
