import { jest } from '@jest/globals';
import { readFixture } from '#test/data';
import { Engine } from '../src/engine/engine.js';
import { exportTexts, Keeper, memoryRecords, Store, Vault } from '../src/index.js';
import { benchWith, CORPUS, file, openBench, starred } from './support.js';

const PASSPHRASE = 'three small hens';

test('work comes back with its model, which is taught and not trained again', async () => {
  const { records, review, type, workspace, settled } = await benchWith('tavuk\ntavuk yok');
  await type('tavuk', 'hen');
  review.accept();
  await settled();
  const engine = new Engine();
  const train = jest.spyOn(engine, 'train');
  const again = await openBench(records, engine);
  expect(again.workspace.state.project).toEqual(workspace.state.project);
  expect(again.workspace.cursor).toEqual(workspace.cursor);
  expect(await again.firstWords()).toEqual(['hen', 'hen*']);
  expect(train).not.toHaveBeenCalled();
});

test('training again loses nothing, and a removed text leaves the model', async () => {
  const { add, intake, review, type, workspace, firstWords, text } = await benchWith('tavuk');
  await type('tavuk', 'hen');
  review.accept();
  await add(file('next.txt', 'tavuk\nevde'));
  workspace.tutor.trainAgain();
  expect(await firstWords()).toEqual(['hen*', 'house-LOC*']);
  intake.remove(text('corpus.txt'));
  expect((await firstWords())[1]).not.toContain('house');
  workspace.undo();
  expect(await firstWords()).toEqual(['hen*', 'house-LOC*']);
});

test('a correction rewrites one block of a long text, and a failed write is made good', async () => {
  const { records, review, workspace, settled } = await benchWith('bir\n'.repeat(250));
  const write = jest.spyOn(records, 'write').mockRejectedValueOnce(new Error('full'));
  review.accept();
  await workspace.store?.settled();
  expect(workspace.store?.state.hasFailed).toBe(true);
  review.moveWord(1);
  await settled();
  expect(workspace.store?.state.hasFailed).toBe(false);
  const names = [...write.mock.calls[1][0].keys()].map((name) => name.replace(/.*\//, ''));
  expect(names).toEqual(['glosskit-project.json', 'sentences-0.jsonl', 'item.json']);
});

test('a vault shows nothing of the work, and opens only with its key or passphrase', async () => {
  const table = memoryRecords();
  const vault = new Vault(table);
  await (await openBench(vault)).add(file('secret.txt', CORPUS));
  await expect(vault.setPassphrase('short')).rejects.toThrow('too short');
  await vault.setPassphrase(PASSPHRASE);
  const stored = Buffer.concat([...(await table.read())].flat().map((part) => Buffer.from(part)));
  for (const clue of ['secret', 'grandfather', 'GLOSSKIT', vault.key])
    expect(stored.includes(clue)).toBe(false);
  await expect(new Vault(table).read()).rejects.toMatchObject({ code: 'wrong-key' });
  await expect(Vault.unlock(table, 'three small cats')).rejects.toMatchObject({
    code: 'wrong-key',
  });
  const work = await new Store(await Vault.unlock(table, PASSPHRASE)).load();
  expect(work?.project.texts[0].name).toBe('secret.txt');
});

test('closing a project erases it', async () => {
  const { records, workspace, settled } = await benchWith('evde');
  workspace.close();
  await settled();
  expect((await records.read()).size).toBe(0);
});

test('storage 1 opens with its text, corrections, corpus and lessons', async () => {
  const entries = JSON.parse(readFixture('workbench/storage-1.json'), (_, value) =>
    value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value,
  );
  const table = memoryRecords();
  const version1 = { read: async () => entries, erase: async () => void entries.splice(0) };
  const keyHolder = { get: () => undefined, set: () => undefined };
  const keeper = new Keeper(new Engine(), {
    table,
    claim: async () => undefined,
    keyHolder,
    version1,
  });
  await keeper.start();
  expect([keeper.state.stage, entries.length]).toEqual(['exposed', 5]);
  await keeper.setPassphrase(PASSPHRASE);
  await keeper.state.workspace?.settled();
  expect(entries).toEqual([]);
  const { workspace, text } = await openBench(await Vault.unlock(table, PASSPHRASE));
  expect(workspace.word && starred(workspace.word)).toBe('dwelling-PL');
  expect(text('corpus-corpus.jsonl').sentences).toHaveLength(40);
  expect(starred(text('corpus-corrections.jsonl').sentences[0].words[0])).toBe('hen');
  expect(workspace.unfiled).toContain(text('story.txt'));
  const { bytes } = await exportTexts(workspace, [text('story.txt')]);
  expect(Buffer.from(bytes).toString()).toMatch(/\\nt checked twice[^]*dwelling/);
});
