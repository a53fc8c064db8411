import { readFileSync } from 'node:fs';
import { openSeq2Seq, type Seq2SeqDataset } from '@glosskit/byt5-seq2seq';
import { readLabelledCorpus } from '@glosskit/codeswitch';
import { covered, matchKey, type Morph, type Sentence } from '@glosskit/igt-format';
import { readManifest, type Device } from '@glosskit/onnx';
import { openGlosser, openTagger, type Dataset } from '@glosskit/token-classifier';
import { readSentences } from '../shared-task.js';
import { printTable } from '../table.js';
import { readDataset, runPytorch, timed, type PeerFlags } from './peer.js';

export interface ParityFlags extends PeerFlags {
  dev?: string;
  sentences: number;
  maxLength: number;
}

interface Opened {
  device: Device;
  precision: string;
}

/** One job done by PyTorch, and a way to do it in Node. Both give a flat list of decisions. */
interface Contest {
  unit: string;
  expected: string[];
  seconds: number;
  run(model: string): Promise<{ labels: string[]; seconds: number; opened: Opened }>;
}

type LabelDataset = Dataset<{ heads: { labels: (string | null)[] }[] }>;

function devPath({ dev }: ParityFlags): string {
  if (dev === undefined) throw new Error('Name the dev file of the run with --dev.');
  return dev;
}

function glossing(work: string, flags: ParityFlags): Contest {
  const { dev, encoding } = readDataset<LabelDataset>(work);
  const morphsOf = ({ words }: Sentence): Morph[] => words.flatMap(({ morphs }) => morphs);
  const sentences = readSentences(devPath(flags))
    .filter((sentence) => morphsOf(sentence).some(({ gloss }) => gloss !== undefined))
    .map((sentence) =>
      covered({ ...sentence, words: sentence.words.filter((w) => w.morphs.length) }),
    );
  const forms = sentences.flatMap(morphsOf).map(({ form }) => form);
  const { outputs, seconds } = runPytorch<number[][]>(work, dev, flags);
  const labels = outputs.flat(2).map((label, m) => encoding.heads[0].labels[label] ?? forms[m]);
  return {
    unit: 'Glosses',
    expected: labels.map(matchKey),
    seconds,
    async run(model) {
      const glosser = await openGlosser(model, flags);
      const gloss = () => glosser.gloss(sentences, { minConfidence: 0 });
      const [glossed, seconds] = await timed(gloss, flags.repeats);
      await glosser.dispose();
      const labels = glossed.flatMap(morphsOf).map(({ gloss = '' }) => matchKey(gloss));
      return { labels, seconds, opened: glosser };
    },
  };
}

function tagging(work: string, flags: ParityFlags): Contest {
  const { dev, encoding } = readDataset<LabelDataset>(work);
  const { sentences } = readLabelledCorpus(readFileSync(devPath(flags), 'utf8'));
  const { outputs, seconds } = runPytorch<number[][]>(work, dev, flags);
  return {
    unit: 'Labels',
    expected: encoding.heads.flatMap(({ labels }, head) =>
      outputs.flatMap((paths) => paths[head].map((label) => labels[label] ?? '')),
    ),
    seconds,
    async run(model) {
      const tagger = await openTagger(model, flags);
      const [tagged, seconds] = await timed(() => tagger.headLabels(sentences), flags.repeats);
      await tagger.dispose();
      const labels = tagger.tasks.flatMap((_, head) => tagged.flatMap((paths) => paths[head]));
      return { labels, seconds, opened: tagger };
    },
  };
}

function generating(work: string, flags: ParityFlags): Contest {
  const requests = readDataset<Seq2SeqDataset>(work)
    .dev.slice(0, flags.sentences)
    .map(({ ids }) => ({ ids, maxLength: flags.maxLength }));
  const { outputs, seconds } = runPytorch<number[]>(work, requests, flags);
  return {
    unit: 'Greedy outputs',
    expected: outputs.map(String),
    seconds,
    async run(path) {
      const model = await openSeq2Seq(path, flags);
      const [generated, seconds] = await timed(() => model.generate(requests), flags.repeats);
      await model.dispose();
      return { labels: generated.map(({ ids }) => String(ids)), seconds, opened: model };
    },
  };
}

const CONTESTS = { 'morph-classifier': glossing, 'word-tagger': tagging, seq2seq: generating };

/** Fails if an fp32 export differs from PyTorch anywhere. */
export async function compareWithPytorch(
  work: string,
  models: string[],
  flags: ParityFlags,
): Promise<void> {
  const contest = CONTESTS[(await readManifest(models[0])).kind](work, flags);
  const { expected, unit } = contest;
  const rows = [['PyTorch, fp32', '', contest.seconds.toFixed(2), '1.00']];
  for (const model of models) {
    const { labels, seconds, opened } = await contest.run(model);
    const { device, precision } = opened;
    const equal = labels.filter((label, i) => label === expected[i]).length;
    const isSame = equal > 0 && equal === expected.length && equal === labels.length;
    if (precision === 'fp32' && !isSame) process.exitCode = 1;
    rows.push([
      `Node, ${precision}, ${device}`,
      `${equal} of ${expected.length}`,
      seconds.toFixed(2),
      (contest.seconds / seconds).toFixed(2),
    ]);
  }
  const header = ['Runtime', `${unit} equal to PyTorch's`, 'Seconds', 'Speed'];
  printTable(`The dev set, with --threads ${flags.threads}`, header, rows);
}
