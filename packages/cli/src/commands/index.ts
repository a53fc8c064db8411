import type { Command } from 'commander';
import { registerAugment } from './augment.js';
import { registerCheck } from './check.js';
import { registerCodeswitch } from './codeswitch.js';
import { registerConvert } from './convert.js';
import { registerEncode } from './encode.js';
import { registerEvaluate } from './evaluate.js';
import { registerGloss } from './gloss.js';
import { registerInspect } from './inspect.js';
import { registerLearn } from './learn.js';
import { registerLexicon } from './lexicon.js';
import { registerModel } from './model.js';
import { registerOdin } from './odin.js';
import { registerRename } from './rename.js';
import { registerReview } from './review.js';
import { registerRomanize } from './romanize.js';
import { registerSearch } from './search.js';
import { registerTrain } from './train.js';
import { registerWorkbench } from './workbench.js';

/** In the order in which `--help` lists them. */
export const COMMANDS: ((program: Command) => void)[] = [
  registerTrain,
  registerGloss,
  registerEvaluate,
  registerInspect,
  registerCheck,
  registerSearch,
  registerLexicon,
  registerRename,
  registerConvert,
  registerLearn,
  registerReview,
  registerModel,
  registerCodeswitch,
  registerAugment,
  registerOdin,
  registerRomanize,
  registerEncode,
  registerWorkbench,
];
