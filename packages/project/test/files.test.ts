import { readFileSync } from 'node:fs';
import { trainGlosser } from '@glosskit/glosser';
import { createFormats, openDocument, readDocument } from '@glosskit/igt-format/formats';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { fixturePath, readFixture } from '#test/data';
import { openProject, projectFormat } from '../src/file/index.js';
import { exportModel, exportProject, exportTexts, itemsOf } from '../src/index.js';
import { benchWith, CORPUS, file, openBench, starred } from './support.js';

const fixture = (path: string) => file(path.replace(/.*\//, ''), readFileSync(fixturePath(path)));

describe('opening', () => {
  test('tells texts, dictionaries, models and datasets apart, and names what it refuses', async () => {
    const { add, intake, workspace } = await openBench();
    const model = (await trainGlosser(readDocument(CORPUS).sentences)).save();
    await add(
      ...[
        'story.csv',
        'story.eaf',
        'cldf/cldf-metadata.json',
        'cldf/lines.csv',
        'cldf/languages.csv',
      ].map((name) => fixture(`formats/${name}`)),
      ...['lift', 'sfm', 'csv'].map((extension) => fixture(`dictionaries/lexicon.${extension}`)),
      file('notes.txt', model),
      file('paper.txt', '%PDF-1.7\n'),
    );
    const formats = itemsOf(workspace.state.project).map(({ reading }) => reading.format);
    expect(formats).toEqual([
      'csv',
      'eaf',
      'cldf',
      'dictionary',
      'dictionary',
      'dictionary',
      'model',
    ]);
    expect(intake.state.refusals).toMatchObject([
      { problem: { file: 'paper.txt', message: expect.stringContaining('PDF') } },
    ]);
  });

  test('a file’s options are its own', async () => {
    const { add, intake, text } = await openBench();
    await add(file('old.txt', Buffer.from('sörö\n', 'latin1')));
    const [{ problem, source }] = intake.state.refusals;
    expect(problem.option).toBe('encoding');
    if (source) await intake.reread(source, { encoding: 'windows-1252' });
    await add(file('new.txt', 'sörö ev\n'));
    expect(['old.txt', 'new.txt'].map((name) => text(name).sentences[0].text)).toEqual([
      'sörö',
      'sörö ev',
    ]);
    expect(intake.state.refusals).toEqual([]);
  });

  test('opening a text again, or reading it another way, leaves its reviews alone', async () => {
    const { add, intake, review, text, workspace } = await benchWith('evde kedi');
    review.accept();
    const edited = text('text.txt');
    expect(await add(file('copy.txt', 'evde kedi'))).toEqual([edited]);
    await intake.reread(edited.source, { encoding: 'windows-1252' });
    expect(workspace.state.project.texts.slice(1)).toMatchObject([
      edited,
      { name: 'text (2).txt' },
    ]);
  });

  test('a dictionary alone is enough to start', async () => {
    const { add, firstWords } = await openBench();
    await add(
      file('words.csv', 'headword,gloss\ntavuk,hen\nev,house\n'),
      file('text.txt', 'tavuk'),
    );
    expect(await firstWords()).toEqual(['hen*']);
  });

  test('a model that keeps its texts becomes them', async () => {
    const dictionary = [{ forms: ['tavuk', 'tavuğ'], glosses: ['hen', 'chicken'] }];
    const glosser = await trainGlosser(readDocument(CORPUS).sentences, {
      dictionary,
      keepTexts: true,
    });
    const { add, firstWords, workspace } = await openBench();
    await add(file('old.glosskit', glosser.save()), file('text.txt', 'tavuğ\nevde'));
    const names = itemsOf(workspace.state.project).map(({ name }) => name);
    expect(names).toEqual(['old-corpus.jsonl', 'text.txt', 'old-dictionary.csv']);
    expect(await firstWords()).toEqual(['hen*', 'house-LOC*']);
  });
});

describe('exporting', () => {
  test('plain text gets a format that opens again with its reviews', async () => {
    const { review, text, workspace } = await benchWith('evde küçük\tat home');
    review.accept();
    expect(workspace.unfiled).toHaveLength(1);
    const { name, bytes, problems } = await exportTexts(workspace, [text('text.txt')]);
    const [sentence] = (await openDocument(bytes)).sentences;
    expect([name, problems, sentence.translation]).toEqual(['text-glossed.txt', [], 'at home']);
    expect(sentence.words.map(starred)).toEqual(['house-LOC', 'small*']);
    expect(workspace.unfiled).toEqual([]);
    review.undo();
    expect(workspace.unfiled).toHaveLength(1);
  });

  test('a format that cannot be opened again leaves the work in no file', async () => {
    const { review, text, workspace } = await benchWith('evde');
    review.accept();
    expect((await exportTexts(workspace, [text('text.txt')], { to: 'html' })).name).toBe(
      'text-glossed.html',
    );
    expect(workspace.unfiled).toHaveLength(1);
  });

  test('all texts go into a zip, and an untouched one keeps its bytes', async () => {
    const { add, workspace } = await openBench();
    await add(fixture('formats/story.eaf'), fixture('formats/story.flextext'));
    const { bytes } = await exportTexts(workspace, workspace.state.project.texts, {
      guesses: false,
    });
    const files = unzipSync(bytes);
    expect(Object.keys(files)).toEqual(['story-reviewed.eaf', 'story-reviewed.flextext']);
    expect(Buffer.from(files['story-reviewed.eaf']).toString()).toBe(
      readFixture('formats/story.eaf'),
    );
  });

  test('an exported model has the corrections, and opens in another project', async () => {
    const { review, type, workspace } = await benchWith('tavuk');
    await type('tavuk', 'hen');
    review.accept();
    const { name, bytes } = await exportModel(workspace);
    const other = await openBench();
    await other.add(file(name, bytes), file('text.txt', 'tavuk yok'));
    expect(other.workspace.state.project.model?.name).toBe(name);
    expect(await other.firstWords()).toEqual(['hen*']);
  });
});

describe('the project file', () => {
  async function savedProject() {
    const bench = await benchWith('evde kedi');
    await bench.add(fixture('dictionaries/lexicon.lift'));
    bench.workspace.configure({ name: 'a/b', doubtBelow: 0.5 });
    bench.review.accept();
    return { ...bench, saved: await exportProject(bench.workspace) };
  }

  test('opens whole elsewhere, and is a corpus with no guesses', async () => {
    const { saved, workspace } = await savedProject();
    expect([saved.name, workspace.unfiled]).toEqual(['a_b.glossproject', []]);
    const other = await openBench();
    await other.intake.add([file('any', saved.bytes)]);
    expect(other.workspace.state.project).toEqual(workspace.state.project);
    expect(other.workspace.state.settings).toEqual(workspace.state.settings);
    const { sentences } = await createFormats({ binaryFormats: [projectFormat] }).openDocument(
      saved.bytes,
    );
    expect(sentences).toHaveLength(41);
    expect(sentences[40].words.map(starred)).toEqual(['house-LOC', '***']);
  });

  test('opened over newer work, it replaces nothing', async () => {
    const { saved, workspace, intake, type, review } = await savedProject();
    await type('kedi', 'feline');
    review.accept();
    await intake.add([file(saved.name, saved.bytes)]);
    const [, ...versions] = workspace.state.project.texts;
    expect(versions.map(({ sentences }) => starred(sentences[0].words[1]))).toEqual([
      'feline',
      '***',
    ]);
    expect(workspace.unfiled.map(({ name }) => name)).toEqual(['text.txt']);
  });

  test('a damaged or newer one is refused with the cause', async () => {
    const { bytes } = (await savedProject()).saved;
    const entries = unzipSync(bytes);
    const sentences = Object.keys(entries).find((path) => path.endsWith('.jsonl')) ?? '';
    const changed = (path: string, content: string) =>
      openProject(zipSync({ ...entries, [path]: strToU8(content) }));
    await expect(openProject(bytes.subarray(0, -40))).rejects.toThrow('incomplete');
    await expect(changed(sentences, '{"words":7}')).rejects.toThrow(`${sentences} is not valid`);
    await expect(changed('glosskit-project.json', '{"version":2}')).rejects.toThrow('version 2');
  });
});
