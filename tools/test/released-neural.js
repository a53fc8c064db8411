// What each model folder of version 0.1.0 makes of sentences that it never saw. Piped to Node in a
// checkout of that version, this wrote fixtures/neural/released.json.
import { openSeq2SeqGlosser } from '@glosskit/byt5-seq2seq';
import { tokenize } from '@glosskit/codeswitch';
import { parseTiers } from '@glosskit/igt-format';
import { openGlosser, openTagger } from '@glosskit/token-classifier';

const TIERS = [
  { text: 'Kitaplar evde', segmentation: 'kitap-lAr ev-DA', translation: 'The books are at home.' },
  { text: 'Sepeti gördük mü', segmentation: 'sepet-I gör-DI-k=mI' },
  { text: 'Ali okula geldi.' },
];
const POSTS = ['Ana oho Luque-pe ha no vino.', 'Che aha la escuela gotyo, pero nde ndereho.'];

/** Each label, with its confidence. */
export async function labelsOf(root) {
  const options = { device: 'cpu', threads: 1 };
  const sentences = TIERS.map((tiers) => parseTiers(tiers));
  const glosses = async (model) =>
    (await model.gloss(sentences, { minConfidence: 0 }))
      .flatMap(({ words }) => words.flatMap(({ morphs }) => morphs))
      .map(({ gloss, confidence }) => [gloss, confidence]);
  const tags = async (model) =>
    (await model.tag(POSTS.map((post) => tokenize(post))))
      .flatMap(({ tokens }) => tokens)
      .map((token) => [
        `${token.language} ${token.entity} ${token.codeClass}`,
        token.confidence.language,
      ]);
  return {
    glosser: await glosses(await openGlosser(`${root}/glosser`, options)),
    byt5: await glosses(await openSeq2SeqGlosser(`${root}/byt5`, options)),
    byt5Beams: await glosses(await openSeq2SeqGlosser(`${root}/byt5`, { ...options, beams: 3 })),
    tagger: await tags(await openTagger(`${root}/tagger`, options)),
    taggerInt8: await tags(await openTagger(`${root}/tagger-int8`, options)),
  };
}
