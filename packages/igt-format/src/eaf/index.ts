import { assertSameSentenceCount, type Corpus, type Format, type WriteOptions } from '../format.js';
import type { Sentence } from '../model.js';
import { withoutBlanks } from '../shared/choices.js';
import { alignmentProblems } from '../tiers.js';
import { childNamed, joined, rootName, type XmlSource } from '../xml/index.js';
import { chooseLayouts } from './choose.js';
import { EafEditor } from './editor.js';
import { OPTION_KEYS, type EafOptions } from './layout.js';
import { readGraph } from './parse.js';
import { readSentence, utterancesOf } from './read.js';
import { dropPlaceholderTimes, PLACEHOLDER_TIMES, skeletonOf } from './skeleton.js';
import { TierUpdater } from './update.js';

export type { EafOptions };

function read(source: XmlSource, options: EafOptions = {}): Corpus {
  const graph = readGraph(source);
  const { layouts, problems } = chooseLayouts(graph.tiers, options);
  const sentences = utterancesOf(layouts).map((utterance) => readSentence(utterance).sentence);
  const header = childNamed(graph.root, 'HEADER')?.children ?? [];
  if (header.some(({ attributes }) => attributes.NAME === PLACEHOLDER_TIMES))
    dropPlaceholderTimes(sentences);
  const chosen = Object.entries(OPTION_KEYS).map(([option, key]): [string, string] => [
    option,
    layouts.flatMap(({ tiers }) => tiers.get(key)?.id ?? []).join(', '),
  ]);
  const items = layouts.find((layout) => layout.items)?.items;
  const used = new Set(layouts.flatMap(({ sentence, tiers }) => [sentence, ...tiers.values()]));
  return {
    sentences,
    problems: [...graph.problems, ...problems, ...sentences.flatMap(alignmentProblems)],
    choices: withoutBlanks({ ...Object.fromEntries(chosen), items }),
    skipped: graph.tiers.filter((tier) => !used.has(tier)).map(({ id }) => `tier ${id}`),
  };
}

function update(
  source: string,
  sentences: readonly Sentence[],
  options: EafOptions & WriteOptions = {},
): string[] {
  const graph = readGraph(source);
  const { layouts } = chooseLayouts(graph.tiers, options);
  const utterances = utterancesOf(layouts);
  assertSameSentenceCount(utterances.length, sentences.length);
  const editor = new EafEditor(source, graph);
  const updaters = new Map(
    layouts.map((layout) => [layout, new TierUpdater(editor, layout, layouts)]),
  );
  utterances.forEach((utterance, i) =>
    updaters.get(utterance.layout)?.update(utterance, sentences[i]),
  );
  const { pieces, problems } = editor.finish();
  for (const problem of problems) options.onProblem?.(problem);
  return pieces;
}

/** ELAN's annotation files. A `guess` tier marks the words that a model analysed. */
export const eaf: Format<EafOptions> = {
  name: 'eaf',
  extensions: ['.eaf'],
  detect: (source) => rootName(source) === 'ANNOTATION_DOCUMENT',
  read,
  write: (sentences) => joined(update(skeletonOf(sentences), sentences)),
  update: (...given) => joined(update(...given)),
  inPieces: { read, update },
};
