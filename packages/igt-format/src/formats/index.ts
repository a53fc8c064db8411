import { eaf, type EafOptions } from '../eaf/index.js';
import { flextext, type FlextextOptions } from '../flextext/index.js';
import { jsonl } from '../jsonl/index.js';
import { sigmorphon } from '../sigmorphon/index.js';
import { text, type TextOptions } from '../text/index.js';
import { toolbox, type ToolboxOptions } from '../toolbox/index.js';
import { createRegistry, type Document as DocumentOf } from './registry.js';

/** The settings of every format. Each format reads its own. */
export type FormatOptions = TextOptions & FlextextOptions & ToolboxOptions & EafOptions;

export type Document = DocumentOf<FormatOptions>;

export const { FORMAT_NAMES, OUTPUT_FORMAT_NAMES, readDocument, writeDocument, writeSentences } =
  createRegistry<FormatOptions>([flextext, eaf, jsonl, sigmorphon, toolbox, text], []);
