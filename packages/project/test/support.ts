import { formatGloss, formatSegmentation, isGuessed, isPunctuation } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import { Engine } from '../src/engine/engine.js';
import { Intake, memoryRecords, Review, Store, TextEditor, Workspace } from '../src/index.js';
import type { ProjectText } from '../src/index.js';

/** The start of the sample corpus, which trains in a moment. */
export const CORPUS = `${readFixture('sample/train.txt').split('\n\n').slice(0, 40).join('\n\n')}\n`;

export const file = (name: string, content: string | Uint8Array) => new File([content], name);

export const convert = (source: string, format: string) =>
  writeSentences(readDocument(source).sentences, format);

export const wordsOf = ({ words }: Sentence) => words.filter(({ form }) => !isPunctuation(form));

export const analysisOf = (word: Word) => `${formatSegmentation(word.morphs)} ${formatGloss(word)}`;

/** A word's gloss, with a star if it is a guess. */
export const starred = (word: Word) => formatGloss(word) + (isGuessed(word) ? '*' : '');

const trainings = new Map<string, ReturnType<Engine['train']>>();

/** Most tests start from the same corpus, so each corpus is trained on once. */
export class ThriftyEngine extends Engine {
  override async train(...given: Parameters<Engine['train']>) {
    const key = JSON.stringify(given);
    const training = trainings.get(key) ?? new Engine().train(...given);
    trainings.set(key, training);
    return training;
  }
}

/** Opens what `records` hold, as the page does. */
export async function openBench(records = memoryRecords(), engine: Engine = new ThriftyEngine()) {
  const store = new Store(records);
  const workspace = new Workspace(engine, store, await store.load());
  const [review, intake] = [new Review(workspace), new Intake(workspace)];
  const settled = async () => {
    await workspace.settled();
    await review.editor.settled();
  };
  await settled();
  return {
    records,
    workspace,
    review,
    intake,
    settled,
    texts: new TextEditor(workspace),
    text: (name: string) =>
      workspace.state.project.texts.find((text) => text.name === name) as ProjectText,
    /** Adds the files, and opens the last if it is a text. */
    async add(...files: File[]) {
      const items = await intake.add(files);
      if (items.at(-1)?.kind === 'text') workspace.goTo(items[items.length - 1].id);
      await settled();
      return items;
    },
    /** Types in the editor of the word at the cursor: a segmentation, then its glosses. */
    async type(segmentation: string | undefined, gloss?: string) {
      for (const [line, text] of [
        ['segmentation', segmentation],
        ['gloss', gloss],
      ] as const) {
        if (text === undefined) continue;
        review.edit({ line, place: 0 });
        if (review.editor.state.draft?.cell.line === line) review.editor.type(text);
        await review.editor.settled();
      }
    },
    async firstWords() {
      await settled();
      return workspace.guesses.state.shown.map(({ words }) => starred(words[0]));
    },
  };
}

export async function benchWith(text: string) {
  const bench = await openBench();
  await bench.add(file('corpus.txt', CORPUS), file('text.txt', text));
  return bench;
}
