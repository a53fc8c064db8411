import { mostFrequentGlosser, trainGlosser, type CrfGlosser } from '@glosskit/glosser';
import { countCorpus, covered, type Glosser, type Sentence } from '@glosskit/igt-format';
import { evaluateGlosses, glossAccuracy, wordOutcomes, type Outcome } from '@glosskit/metrics';

export type Input = 'segmented' | 'raw';

export interface InputResult {
  wordAccuracy: number;
  morphemeAccuracy: number;
  morphemeErrorRate: number;
  segmentationF1?: number;
  baseline: number;
  wordsPerSecond: number;
  wordOutcomes: Outcome[];
  morphOutcomes: Outcome[];
}

export interface Measurement extends Record<Input, InputResult> {
  sentences: number;
  trainSeconds: number;
  peakBytes: number;
  modelBytes: number;
  /** The slowest of up to 100 calls. */
  learnMilliseconds: number;
}

const TIMED_WORDS = 50_000;

export function inputFor(gold: readonly Sentence[], input: Input): Sentence[] {
  return gold.map((sentence) => covered(sentence, { segmentation: input === 'raw' }));
}

export async function wordAccuracyOf(
  glosser: Glosser,
  gold: Sentence[],
  input: Input,
): Promise<number> {
  const predicted = await glosser.gloss(inputFor(gold, input), { minConfidence: 0 });
  return glossAccuracy(predicted, gold).wordAccuracy;
}

function morphOutcomesOf(predicted: Sentence[], gold: Sentence[]): Outcome[] {
  return predicted.flatMap(({ words }, i) =>
    words.flatMap(({ morphs }, j) =>
      morphs.map(({ gloss, confidence = 1 }, k) => ({
        confidence,
        correct: gloss === gold[i].words[j].morphs.at(k)?.gloss,
      })),
    ),
  );
}

/** Glosses the text over and over: once as long to warm the compiler up, then timed. */
async function speedOf(glosser: Glosser, sentences: Sentence[]): Promise<number> {
  const { words } = countCorpus(sentences);
  const repeats = Math.ceil(TIMED_WORDS / words);
  let start = 0;
  for (let pass = -repeats; pass < repeats; pass++) {
    if (pass === 0) start = performance.now();
    await glosser.gloss(sentences);
  }
  return (1000 * repeats * words) / (performance.now() - start);
}

function slowestLesson(glosser: CrfGlosser, gold: Sentence[]): number {
  const times = gold.slice(0, 100).map((sentence) => {
    const start = performance.now();
    glosser.learn(sentence);
    return performance.now() - start;
  });
  return Math.max(...times);
}

export async function measure(train: Sentence[], gold: Sentence[]): Promise<Measurement> {
  const start = performance.now();
  const glosser = await trainGlosser(train);
  const modelBytes = glosser.save().length;
  const trainSeconds = (performance.now() - start) / 1000;
  const peakBytes = process.resourceUsage().maxRSS * 1024;
  const baseline = mostFrequentGlosser(train);

  const resultFor = async (input: Input): Promise<InputResult> => {
    const sentences = inputFor(gold, input);
    const predicted = await glosser.gloss(sentences, { minConfidence: 0 });
    const { wordAccuracy, morphemeAccuracy, morphemeErrorRate, segmentation } = evaluateGlosses(
      predicted,
      gold,
    );
    return {
      wordAccuracy,
      morphemeAccuracy,
      morphemeErrorRate,
      segmentationF1: segmentation?.f1,
      baseline: await wordAccuracyOf(baseline, gold, input),
      wordsPerSecond: await speedOf(glosser, sentences),
      wordOutcomes: wordOutcomes(predicted, gold),
      morphOutcomes: morphOutcomesOf(predicted, gold),
    };
  };
  const [segmented, raw] = [await resultFor('segmented'), await resultFor('raw')];
  const learnMilliseconds = slowestLesson(glosser, gold);
  return {
    segmented,
    raw,
    sentences: train.length,
    trainSeconds,
    peakBytes,
    modelBytes,
    learnMilliseconds,
  };
}
