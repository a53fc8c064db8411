// The prompts and decoding of two published glossers, as their training code has them:
// github.com/foltaProject/glosslm (Ginn et al. 2024) and github.com/lecs-lab/polygloss.

export const PRESET_NAMES = ['glosslm', 'polygloss'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface Preset {
  /** The prompts, for a segmentation and for text as it is written. */
  segmented: string;
  raw: string;
  /** Whether it answers raw text with `COM(x)-buscar(tok)`, and not with glosses alone. */
  interleaves: boolean;
  /** What stands for a missing translation, in English. */
  noTranslation?: string;
  beams: number;
}

/** Both were trained on prompts and outputs of up to this many bytes. */
export const PRESET_TOKENS = 1024;
export const UNKNOWN_LANGUAGE = 'an unknown language';

const glossLm = (isSegmented: 'yes' | 'no'): string =>
  'Provide the glosses for the following transcription in {language}.\n\n' +
  `Transcription in {language}: {source}\nTranscription segmented: ${isSegmented}\n` +
  '[Translation in {translationLanguage}: {translation}\n]Glosses: ';

const polyGloss = (task: string, answer: string): string =>
  `Predict the ${task} for the following text in {language}.\n\n` +
  `Text in {language}: {source}\nTranslation in {translationLanguage}: {translation}\n\n${answer}: `;

export const PRESETS: Record<PresetName, Preset> = {
  glosslm: { segmented: glossLm('yes'), raw: glossLm('no'), interleaves: false, beams: 3 },
  polygloss: {
    segmented: polyGloss('glosses', 'Glosses'),
    raw: polyGloss('glosses and morphological segmentation (in parentheses)', 'Output'),
    interleaves: true,
    noTranslation: 'None',
    beams: 2,
  },
};
