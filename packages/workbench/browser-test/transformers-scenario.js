import { openSeq2Seq, openSeq2SeqGlosser } from '@glosskit/byt5-seq2seq';
import { readLabelledCorpus, withoutLabels } from '@glosskit/codeswitch';
import { covered, formatTiers } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { openGlosser, openTagger, openTokenClassifier } from '@glosskit/token-classifier';

const PRESET = { preset: 'polygloss', language: 'Turkish', precision: 'fp16' };

async function using(opening, work) {
  const model = await opening;
  return work(model).finally(() => model.dispose());
}

/** Runs each kind of model under `root`, which is a path in Node and an address in a page. */
export async function runModels(root, { glossed, mixed }, options) {
  const sentences = sigmorphon.read(glossed).sentences.map((sentence) => covered(sentence));
  const posts = readLabelledCorpus(mixed).sentences.map(withoutLabels);
  const glosses = async (model) =>
    (await model.gloss(sentences)).map((sentence) => formatTiers(sentence).gloss);
  const labels = async (model) =>
    (await model.tag(posts)).map(({ tokens }) => tokens.map(({ guess }) => guess));
  const subwords = async (model) =>
    (await model.classify(posts.map(({ text }) => text))).flat().map(({ label }) => label);
  const texts = (model) => model.generateText(['acee', 'ddabcb', 'b'], { beams: 2 });
  return {
    glosser: await using(openGlosser(`${root}/glosser`, options), glosses),
    tagger: await using(openTagger(`${root}/tagger`, options), labels),
    byt5: await using(openSeq2SeqGlosser(`${root}/byt5`, { ...options, beams: 2 }), glosses),
    polygloss: await using(
      openSeq2SeqGlosser(`${root}/published`, { ...options, ...PRESET }),
      glosses,
    ),
    ner: await using(openTokenClassifier(`${root}/hub/ner`, options), subwords),
    t5: await using(openSeq2Seq(`${root}/hub/t5`, options), texts),
  };
}

export { openTagger };
