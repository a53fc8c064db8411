import { mostFrequentGlosser } from '@glosskit/glosser';
import { covered, type Glosser, type Sentence } from '@glosskit/igt-format';
import { evaluateGlosses, glossAccuracy, wordOutcomes, type Outcome } from '@glosskit/metrics';
import { trainGlosser } from './train.js';

export type Input = 'segmented' | 'raw';

export interface InputResult {
  wordAccuracy: number;
  morphemeAccuracy: number;
  morphemeErrorRate: number;
  segmentationF1?: number;
  baseline: number;
  wordOutcomes: Outcome[];
  morphOutcomes: Outcome[];
}

export type Measurement = Record<Input, InputResult>;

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

export async function measure(train: Sentence[], gold: Sentence[]): Promise<Measurement> {
  const glosser = await trainGlosser(train);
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
      wordOutcomes: wordOutcomes(predicted, gold),
      morphOutcomes: morphOutcomesOf(predicted, gold),
    };
  };
  return { segmented: await resultFor('segmented'), raw: await resultFor('raw') };
}
