import { readFileSync } from 'node:fs';
import { openDocument } from '@glosskit/igt-format/formats';
import { dataPath, dataTest } from '#test/data';
import { Engine } from '../src/engine/engine.js';
import { exportTexts, sentenceLines } from '../src/index.js';
import { file, openBench, starred, wordsOf } from './support.js';

/** These tests are of people's own values, and need no guesses. */
class UntrainedEngine extends Engine {
  override train = () => Promise.resolve(undefined);
}

const FILES = [
  ['flextext/tuwari.xml'],
  ['eaf/komnzo.eaf'],
  ['eaf/poio-turkish.eaf'],
  ['toolbox/nafsan.txt'],
  ['conllu/bej-shelter.conllu'],
  ['cldf/lgr/examples.csv', 'cldf/lgr/Generic-metadata.json'],
];

for (const paths of FILES) {
  dataTest(`every kind of edit reaches the export of ${paths[0]}`, async () => {
    const { add, review, texts, type, workspace } = await openBench(
      undefined,
      new UntrainedEngine(),
    );
    await add(
      ...paths.map((path) =>
        file(path.replace(/.*\//, ''), readFileSync(dataPath(`formats/${path}`))),
      ),
    );
    // CLDF spells a word by its morphs, which have no place for a space inside it.
    const summary = (sentences = workspace.text?.sentences ?? []) =>
      sentences.map((own) => [
        own.translation,
        ...wordsOf(own).map((word) => word.form.replaceAll(' ', '') + starred(word)),
      ]);
    async function exportCodes() {
      const { bytes, name, problems } = await exportTexts(workspace, workspace.state.project.texts);
      expect(summary((await openDocument(bytes, { name })).sentences)).toEqual(summary());
      return problems.map(({ code }) => code);
    }
    const sentence = workspace.text?.sentences.findIndex((own) => wordsOf(own).length > 2) ?? 0;
    review.select({ sentence, word: 0 });
    await type(undefined, 'corrected');
    review.accept();
    expect(await exportCodes()).toEqual([]);
    texts.mendSentence(sentence, {
      ...sentenceLines(texts.sentence(sentence)),
      translation: 'Mended.',
    });
    expect(await exportCodes()).toEqual([]);
    texts.respellWord({ sentence, word: 1 }, `${texts.sentence(sentence).words[1].form}a`);
    expect(await exportCodes()).not.toContain('rewritten');
    texts.joinWords({ sentence, word: 0 });
    await exportCodes();
    texts.splitSentence({ sentence, word: 1 });
    expect(await exportCodes()).toContain('rewritten');
  });
}
