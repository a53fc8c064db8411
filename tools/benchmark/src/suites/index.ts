import type { Command } from 'commander';
import { registerAugment } from './augment.js';
import { registerCheck } from './check.js';
import { registerClosedTrack } from './closed-track.js';
import { registerCodeswitchGloss } from './codeswitch-gloss.js';
import { registerCodeswitchStart } from './codeswitch-start.js';
import { registerCodeswitch } from './codeswitch.js';
import { registerCrf } from './crf.js';
import { registerDictionary } from './dictionary.js';
import { registerFormats } from './formats.js';
import { registerField } from './field.js';
import { registerGlossing } from './glossing.js';
import { registerLearningCurve } from './learning-curve.js';
import { registerLines } from './lines.js';
import { registerLessons } from './lessons.js';
import { registerNeural } from './neural.js';
import { registerOdin } from './odin.js';
import { registerSpeed } from './speed.js';

export const SUITES: ((program: Command) => void)[] = [
  registerCodeswitch,
  registerCodeswitchStart,
  registerCodeswitchGloss,
  registerAugment,
  registerOdin,
  registerCheck,
  registerClosedTrack,
  registerCrf,
  registerDictionary,
  registerField,
  registerLessons,
  registerGlossing,
  registerLearningCurve,
  registerLines,
  registerNeural,
  registerSpeed,
  registerFormats,
];
