// Runs unchanged in Node, in a page and in a worker.
import {
  evaluate,
  loadTagger,
  readLabelledCorpus,
  trainTagger,
  withoutLabels,
} from '@glosskit/codeswitch';
import { trainCrf } from '@glosskit/crf';
import { loadGlosser, trainGlosser } from '@glosskit/glosser';
import { formatTiers } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { evaluateGlosses } from '@glosskit/metrics';

const sentencesOf = (source) => readDocument(source).sentences;

async function glossing({ corpus, raw, gold }, savedModel) {
  const trained = await trainGlosser(sentencesOf(corpus));
  const model = savedModel ?? [...trained.save()];
  const glossed = await trained.gloss(sentencesOf(raw));
  const loaded = await loadGlosser(Uint8Array.from(model)).gloss(sentencesOf(raw));
  const { wordAccuracy, morphemeAccuracy, confusions } = evaluateGlosses(
    glossed,
    sentencesOf(gold),
  );
  const results = {
    trained: glossed.map(formatTiers),
    loaded,
    formats: ['flextext', 'toolbox', 'eaf', 'conllu'].map((format) =>
      sentencesOf(writeSentences(glossed, format)).map(formatTiers),
    ),
    scores: { wordAccuracy, morphemeAccuracy, confusions },
  };
  return { model, results };
}

async function tagging({ mixed }, savedModel) {
  const { sentences } = readLabelledCorpus(mixed);
  const heldOut = sentences.slice(-10);
  const trained = await trainTagger(sentences.slice(0, -10));
  const model = savedModel ?? [...trained.save()];
  const labelsOf = async (tagger) => {
    const tagged = await tagger.tag(heldOut.map(withoutLabels));
    const labels = tagged.map(({ tokens }) => tokens.map(({ confidence, ...token }) => token));
    return { labels, f1: evaluate(tagged, heldOut).languageId.f1 };
  };
  const loaded = loadTagger(Uint8Array.from(model));
  return { model, results: { trained: await labelsOf(trained), loaded: await labelsOf(loaded) } };
}

/** Tells stems from suffixes by their letters. */
async function labelling({ corpus, gold }) {
  const sequenceOf = ({ words }) => {
    const morphs = words.flatMap((word) => word.morphs);
    return {
      items: morphs.map(({ form }) => [`first=${form[0]}`, `length=${form.length}`]),
      labels: morphs.map(({ boundary }) => (boundary ? 'suffix' : 'stem')),
    };
  };
  const { model } = await trainCrf(sentencesOf(corpus).map(sequenceOf));
  return sentencesOf(gold).map((sentence) => model.tag(sequenceOf(sentence).items));
}

/** Trains, predicts and scores with each library. `models` are files that were saved elsewhere. */
export async function runScenario(files, models = {}) {
  const glosser = await glossing(files, models.glosser);
  const tagger = await tagging(files, models.tagger);
  const results = { glosser: glosser.results, tagger: tagger.results, crf: await labelling(files) };
  return {
    models: { glosser: glosser.model, tagger: tagger.model },
    json: JSON.stringify(results),
  };
}
