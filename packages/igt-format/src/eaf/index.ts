import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import type { Sentence } from '../model.js';
import { styleOf } from '../shared/cells.js';
import { withoutBlanks } from '../shared/choices.js';
import { alignmentProblems } from '../tiers.js';
import { rootName } from '../xml/index.js';
import { EafEditor } from './editor.js';
import { readGraph } from './graph.js';
import { chooseLayouts, OPTION_TIERS, type EafOptions } from './layout.js';
import { readSentences } from './read.js';
import { skeletonOf } from './skeleton.js';
import { TierUpdater } from './update.js';

export type { EafOptions };

function read(source: string, options: EafOptions = {}): Corpus {
  const graph = readGraph(source);
  const layouts = chooseLayouts(graph.tiers, options);
  const sentences = readSentences(graph, layouts).map(({ sentence }) => sentence);
  const chosen = Object.entries(OPTION_TIERS).map(([option, role]): [string, string] => [
    option,
    layouts.flatMap((layout) => layout[role]?.id ?? []).join(', '),
  ]);
  const items = layouts.find((layout) => layout.items)?.items;
  const used = new Set<unknown>(layouts.flatMap((layout): unknown[] => Object.values(layout)));
  return {
    sentences,
    problems: sentences.flatMap(alignmentProblems),
    choices: withoutBlanks({ ...Object.fromEntries(chosen), items }),
    skipped: graph.tiers.filter((tier) => !used.has(tier)).map(({ id }) => `tier ${id}`),
  };
}

function update(source: string, sentences: readonly Sentence[], options: EafOptions = {}): string {
  const graph = readGraph(source);
  const layouts = chooseLayouts(graph.tiers, options);
  const own = readSentences(graph, layouts);
  assertSameSentenceCount(own.length, sentences.length);
  const editor = new EafEditor(source, graph);
  const style = styleOf(own.flatMap(({ words }) => words.map(({ cells }) => cells)));
  const updater = new TierUpdater(editor, layouts, style);
  own.forEach((sentence, i) => updater.update(sentence, sentences[i]));
  return editor.finish();
}

/** ELAN's annotation files. A `guess` tier marks the words that a model analysed. */
export const eaf: Format<EafOptions> = {
  name: 'eaf',
  extensions: ['.eaf'],
  detect: (source) => rootName(source) === 'ANNOTATION_DOCUMENT',
  read,
  write: (sentences) => update(skeletonOf(sentences), sentences),
  update,
};
