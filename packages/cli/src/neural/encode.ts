import { existsSync } from 'node:fs';
import type { Transliteration } from '@glosskit/byt5-seq2seq';
import type { Layer } from '@glosskit/codeswitch';
import type { Sentence } from '@glosskit/igt-format';
import type { SubwordTokenizer } from '@glosskit/onnx';
import { loadDocuments } from '../io/corpora.js';
import type { ReadFlags } from '../io/documents.js';
import { inFile, warn } from '../io/failures.js';
import { readText } from '../io/input.js';
import { writeOutput } from '../io/output.js';

interface EncodeFlags extends ReadFlags {
  dev?: string[];
  pretrain?: string[];
  maxTokens: number;
  output?: string;
}

type Load<T> = (path: string) => Promise<T[]>;

async function loadAll<T>(load: Load<T>, paths: readonly string[] = []): Promise<T[]> {
  const files: T[][] = [];
  for (const path of paths) files.push(await load(path));
  return files.flat();
}

async function loadSplits<T>(load: Load<T>, paths: readonly string[], devPaths?: string[]) {
  const all = await loadAll(load, paths);
  if (devPaths) return { train: all, dev: await loadAll(load, devPaths) };
  const isHeldOut = (i: number): boolean => i % 10 === 9;
  return { train: all.filter((_, i) => !isHeldOut(i)), dev: all.filter((_, i) => isHeldOut(i)) };
}

async function loadTokenizer(folder: string): Promise<SubwordTokenizer> {
  const { readTokenizer } = await import('@glosskit/onnx');
  return inFile(folder, () => readTokenizer(folder));
}

async function loadGlossed(path: string, flags: EncodeFlags, quiet = false): Promise<Sentence[]> {
  const documents = await loadDocuments([path], flags);
  if (!quiet) for (const document of documents) warn(document.path, document.problems);
  return documents.flatMap(({ sentences }) => sentences);
}

export async function encodeGloss(
  paths: string[],
  flags: EncodeFlags & { tokenizer: string },
): Promise<void> {
  const { encodeGlossing } = await import('@glosskit/token-classifier');
  const load = (path: string) => loadGlossed(path, flags);
  const splits = await loadSplits(load, paths, flags.dev);
  const corpora = { ...splits, pretrain: await loadAll(load, flags.pretrain) };
  const tokenizer = await loadTokenizer(flags.tokenizer);
  const dataset = await inFile(paths[0], () => encodeGlossing(corpora, tokenizer, flags));
  const inputs = [paths, flags.dev, flags.pretrain].flat();
  await writeOutput(JSON.stringify(dataset), flags.output, inputs);
}

export async function encodeCodeswitch(
  paths: string[],
  flags: EncodeFlags & { tokenizer: string; unlabelled?: string[]; tasks?: Layer[] },
): Promise<void> {
  const { readCorpus, readLabelledCorpus } = await import('@glosskit/codeswitch');
  const { encodeTagging } = await import('@glosskit/token-classifier');
  const loadWith = (read: typeof readCorpus) => (path: string) =>
    inFile(path, async () => {
      const { sentences, problems } = read(await readText(path, flags.encoding));
      warn(path, problems);
      return sentences;
    });
  const splits = await loadSplits(loadWith(readLabelledCorpus), paths, flags.dev);
  const corpora = { ...splits, unlabelled: await loadAll(loadWith(readCorpus), flags.unlabelled) };
  const tokenizer = await loadTokenizer(flags.tokenizer);
  const dataset = await inFile(paths[0], () => encodeTagging(corpora, tokenizer, flags));
  const inputs = [paths, flags.dev, flags.unlabelled].flat();
  await writeOutput(JSON.stringify(dataset), flags.output, inputs);
}

/** Reads `Uspanteko:Spanish=usp.txt`. An existing file's name is taken as it is. */
function parseSource(source: string): { path: string; metadata: Record<string, string> } {
  const [, language, translationLanguage, path] =
    /^([^/:=]+)(?::([^/:=]+))?=(.+)$/.exec(source) ?? [];
  if (!path || existsSync(source)) return { path: source, metadata: {} };
  return { path, metadata: { language, ...(translationLanguage && { translationLanguage }) } };
}

export async function encodeByt5(
  sources: string[],
  flags: EncodeFlags & { tokenizer?: string; prompt?: string; romanize?: string[] },
): Promise<void> {
  const { BYTE_CODEC, encodeSeq2Seq, subwordCodec } = await import('@glosskit/byt5-seq2seq');
  const loadWith = (quiet: boolean) => async (source: string) => {
    const { path, metadata } = parseSource(source);
    const sentences = await loadGlossed(path, flags, quiet);
    return sentences.map((each) => {
      // ODIN gives a code as the language; the prompt reads better with its name.
      const name = each.metadata?.languageName;
      return {
        ...each,
        metadata: { ...each.metadata, ...(name && { language: name }), ...metadata },
      };
    });
  };
  const splits = await loadSplits(loadWith(false), sources, flags.dev);
  // The first stage takes misaligned sentences as they are.
  const corpora = { ...splits, pretrain: await loadAll(loadWith(true), flags.pretrain) };

  const folder = flags.tokenizer;
  const codec = folder === undefined ? BYTE_CODEC : subwordCodec(await loadTokenizer(folder));
  const transliterations = new Map(
    flags.romanize?.map((value) => {
      const [language, scheme = 'ipa'] = value.split(':');
      return [language, `lezgi-${scheme}` as Transliteration];
    }),
  );
  const inputs = [...sources, ...(flags.dev ?? []), ...(flags.pretrain ?? [])].map(
    (source) => parseSource(source).path,
  );
  const dataset = await inFile(inputs[0], () =>
    encodeSeq2Seq(corpora, codec, { ...flags, transliterations }),
  );
  await writeOutput(JSON.stringify(dataset), flags.output, inputs);
}
