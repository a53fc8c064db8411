import { assertSameSentenceCount, type Corpus, type Format, type WriteOptions } from '../format.js';
import { CorpusSize } from '../limits.js';
import type { Sentence } from '../model.js';
import { joined, type LongText, type Pieces } from '../pieces.js';
import { withoutBlanks } from '../shared/choices.js';
import { alignmentProblems } from '../tiers.js';
import { childNamed, rootName } from '../xml/index.js';
import { chooseLayouts } from './choose.js';
import { EafEditor } from './editor.js';
import type { Graph } from './graph.js';
import { OPTION_KEYS, type EafOptions, type Layout } from './layout.js';
import { readGraph } from './parse.js';
import { readSentence, utterancesOf } from './read.js';
import { dropPlaceholderTime, PLACEHOLDER_TIMES, skeletonOf } from './skeleton.js';
import { TierUpdater } from './update.js';

export type { EafOptions };

function* sentencesOf({ root }: Graph, layouts: readonly Layout[]): Generator<Sentence> {
  const header = childNamed(root, 'HEADER')?.children ?? [];
  const hasPlaceholders = header.some(({ attributes }) => attributes.NAME === PLACEHOLDER_TIMES);
  const size = new CorpusSize();
  for (const utterance of utterancesOf(layouts)) {
    const { sentence } = readSentence(utterance);
    if (hasPlaceholders) dropPlaceholderTime(sentence);
    yield size.add(sentence);
  }
}

function sentences(source: Pieces, options: EafOptions = {}): Iterable<Sentence> {
  const graph = readGraph(source);
  return sentencesOf(graph, chooseLayouts(graph.tiers, options).layouts);
}

function read(source: Pieces, options: EafOptions = {}): Corpus {
  const graph = readGraph(source);
  const { layouts, problems } = chooseLayouts(graph.tiers, options);
  const sentences = [...sentencesOf(graph, layouts)];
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
  source: LongText,
  sentences: readonly Sentence[],
  options: EafOptions & WriteOptions = {},
): Pieces {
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

const write = (sentences: readonly Sentence[]): Pieces => update(skeletonOf(sentences), sentences);

/** ELAN's annotation files. A `guess` tier marks the words that a model analysed. */
export const eaf: Format<EafOptions> = {
  name: 'eaf',
  extensions: ['.eaf'],
  detect: (source) => rootName(source) === 'ANNOTATION_DOCUMENT',
  read,
  write: (sentences) => joined(write(sentences)),
  update: (...given) => joined(update(...given)),
  inPieces: { read, sentences, write, update },
};
