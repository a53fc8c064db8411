// Random work on a text, beside a plain record of what the person decided.
import { seededRandom } from '@glosskit/core';
import { isGuessed, type Sentence } from '@glosskit/igt-format';
import { openDocument } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import {
  exportProject,
  exportTexts,
  isComplete,
  sentenceLines,
  type Records,
} from '../src/index.js';
import { analysisOf, convert, CORPUS, file, openBench, ThriftyEngine, wordsOf } from './support.js';

const STEPS = 40;
const STORY = readFixture('sample/raw.txt')
  .toLowerCase()
  .replace(/[.,?!]/g, '')
  .split('\n')
  .slice(0, 4)
  .join('\n');

interface Decided {
  translation: string;
  words: { form: string; analysis?: string }[];
}

const decidedIn = (sentences: readonly Sentence[]): Decided[] =>
  sentences.map((sentence) => ({
    translation: sentence.translation ?? '',
    words: wordsOf(sentence).map((word) => ({
      form: word.form,
      analysis: isGuessed(word) || word.morphs.length === 0 ? undefined : analysisOf(word),
    })),
  }));

/** Training takes most of the time, so only the first seed trains on the decisions too. */
class HastyEngine extends ThriftyEngine {
  override train(sentences: readonly Sentence[]) {
    return super.train(sentences.slice(0, 8), []);
  }
}

const FORMATS = ['text', 'sigmorphon', 'toolbox', 'flextext', 'eaf', 'conllu', 'csv', 'jsonl'];

test.each([...FORMATS.entries()])(
  'seed %i, in %s: every decision lasts, and no guess is approved',
  async (seed, format) => {
    const random = seededRandom(seed + 1);
    const below = (limit: number) => Math.floor(random() * limit);
    const open = (records?: Records) =>
      openBench(records, seed === 0 ? new ThriftyEngine() : new HastyEngine());
    let bench = await open();
    await bench.add(
      file('corpus.txt', CORPUS.split('\n\n').slice(0, 8).join('\n\n')),
      file('story', format === 'text' ? STORY : convert(STORY, format)),
    );
    let decided = decidedIn(bench.text('story').sentences);
    let [done, undone]: Decided[][][] = [[], []];

    async function checkExport() {
      const { bytes } = await exportTexts(bench.workspace, [bench.text('story')]);
      const { sentences } = await openDocument(bytes);
      expect(decidedIn(sentences)).toEqual(decided);
      return sentences;
    }

    for (let step = 0; step < STEPS; step++) {
      const { review, texts, workspace } = bench;
      const at = below(decided.length);
      const place = { sentence: at, word: below(decided[at].words.length) };
      review.select(place);
      const next = structuredClone(decided);
      const [sentence, own] = [next[at], next[at].words[place.word]];
      const shown = workspace.guesses.state.shown[at].words;
      const before = workspace.state.project;
      const type = async () => {
        await bench.type(`${own.form}-x${step}`, `g${step}-X`);
        own.analysis = `${own.form}-x${step} g${step}-X`;
      };
      const edits = [
        () => {
          if (isComplete(shown[place.word])) own.analysis = analysisOf(shown[place.word]);
          review.accept();
          review.editor.cancel();
        },
        () => {
          shown.forEach(
            (word, i) => isComplete(word) && (sentence.words[i].analysis = analysisOf(word)),
          );
          review.acceptSentence();
        },
        () => type().then(() => review.accept()),
        () => type().then(() => review.moveWord(1)),
        async () => {
          await type();
          for (const word of next.flatMap(({ words }) => words))
            if (word.form === own.form) word.analysis ??= own.analysis;
          review.applyToOthers();
        },
        () => bench.type(undefined, 'abandoned').then(() => review.editor.cancel()),
        () => {
          sentence.translation = `translation ${step}`;
          texts.mendSentence(at, {
            ...sentenceLines(texts.sentence(at)),
            translation: sentence.translation,
          });
        },
        () => {
          sentence.words.splice(place.word, 0, { form: `yeni${step}` });
          texts.mendSentence(at, {
            ...sentence,
            text: sentence.words.map(({ form }) => form).join(' '),
          });
        },
        () => {
          if (place.word === 0) return;
          next.splice(at + 1, 0, { translation: '', words: sentence.words.splice(place.word) });
          texts.splitSentence(place);
        },
        () => {
          for (const { translation, words } of next.splice(at + 1, 1)) {
            sentence.translation = `${sentence.translation} ${translation}`.trim();
            sentence.words.push(...words);
            texts.joinSentences(at);
          }
        },
        () => {
          next.splice(at, 0, { translation: 'new', words: [{ form: 'evde' }, { form: 'kedi' }] });
          texts.addSentence(at, { text: 'evde kedi', translation: 'new' });
        },
      ];
      const replay = (from: Decided[][], to: Decided[][], action: () => void) => {
        if (from.length === 0) return;
        action();
        to.push(decided);
        decided = from.pop() ?? decided;
      };
      const others = [
        () => replay(done, undone, () => review.undo()),
        () => replay(done, undone, () => review.undo()),
        () => replay(undone, done, () => review.redo()),
        () => workspace.tutor.trainAgain(),
        checkExport,
        async () => {
          await bench.settled();
          [bench, done, undone] = [await open(bench.records), [], []];
        },
        async () => {
          const { name, bytes } = await exportProject(workspace);
          [bench, done, undone] = [await open(), [], []];
          await bench.add(file(name, bytes));
        },
      ];
      // The first steps keep the text's shape, so that exports into its own file are tried too.
      const actions = step < STEPS / 2 ? edits.slice(0, 7) : edits;
      if (random() < 0.3) await others[below(others.length)]();
      else {
        await actions[below(actions.length)]();
        if (workspace.state.project !== before) [done, undone] = [[...done, decided], []];
        decided = next;
      }
      // Half of the steps start while guesses are still on their way.
      if (random() < 0.5) await bench.settled();
      expect(decidedIn(bench.text('story').sentences)).toEqual(decided);
      if (step === STEPS / 2 - 1) await checkExport();
    }
    expect((await checkExport()).some(({ words }) => words.some(isGuessed))).toBe(true);
  },
);
