const HYPERPARAMETERS = {
  glossingEpochs: [4, 'Passes over the examples of glossing'],
  glossingRate: [0.065, "AdaGrad's step size for glossing"],
  glossingDropout: [0.4, 'The share of glossing indicators hidden at each step'],
  segmentingEpochs: [3, 'Passes over the examples of segmenting'],
  segmentingRate: [0.08, "AdaGrad's step size for segmenting"],
  segmentingDropout: [0.3, 'The share of segmenting indicators hidden at each step'],
  blockWords: [60, 'About how many words of a large corpus are held out together'],
  guessedMorphs: [
    3000,
    'About how many rare morphs are trained on: they are slow, and share weights',
  ],
  segmentingWords: [20_000, 'All of a larger corpus is counted, but this much trains segmenting'],
  parsedWords: [7000, 'Among this many of those, unfamiliar words are parsed: it is slow'],
  sureCandidate: [
    0.03,
    'In training, a wrong gloss that is less likely by the priors is only sampled',
  ],
  lessonPasses: [2, 'Passes over the examples of a taught sentence'],
  damping: [0.3, 'Added to squared gradients, so that slight evidence takes small steps'],
  sharpness: [0.9, 'Scales scores: a new text differs from the corpus more than its own parts do'],

  mostSenses: [14, "How many of a morph's glosses are considered"],
  strayShare: [0.015, 'A gloss with a smaller share is considered only in a word that had it'],
  settledMorph: [40, 'A morph seen this often is not expected to have a new gloss'],
  settledOnOneGloss: [15, 'The same, for a morph that has had only one gloss'],
  mostFromTranslation: [10, 'How many glosses are made from a translation for one morph'],
  mostTerms: [6, 'From how many of its words'],
  mostLabels: [4, 'How many labels are tried for a new morph'],
  mostLookalikes: [4, 'How many morphs of similar spelling lend their glosses'],

  settledWord: [12, 'A word that had one segmentation this often is taken to have no other'],
} satisfies Record<string, [value: number, description: string]>;

/** A model keeps the values that it was trained with. */
export type Hyperparameters = Readonly<Record<keyof typeof HYPERPARAMETERS, number>>;

export const DEFAULT_HYPERPARAMETERS = Object.fromEntries(
  Object.entries(HYPERPARAMETERS).map(([name, [value]]) => [name, value]),
) as Hyperparameters;
