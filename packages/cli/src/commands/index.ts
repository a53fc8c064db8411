import type { Command } from 'commander';

type Register = (program: Command) => void;

/** In the order in which `--help` lists them. */
const COMMANDS: Record<string, () => Promise<Register>> = {
  train: async () => (await import('./train.js')).registerTrain,
  gloss: async () => (await import('./gloss.js')).registerGloss,
  evaluate: async () => (await import('./evaluate.js')).registerEvaluate,
  inspect: async () => (await import('./inspect.js')).registerInspect,
  check: async () => (await import('./check.js')).registerCheck,
  search: async () => (await import('./search.js')).registerSearch,
  lexicon: async () => (await import('./lexicon.js')).registerLexicon,
  rename: async () => (await import('./rename.js')).registerRename,
  convert: async () => (await import('./convert.js')).registerConvert,
  learn: async () => (await import('./learn.js')).registerLearn,
  review: async () => (await import('./review.js')).registerReview,
  model: async () => (await import('./model.js')).registerModel,
  codeswitch: async () => (await import('./codeswitch.js')).registerCodeswitch,
  augment: async () => (await import('./augment.js')).registerAugment,
  odin: async () => (await import('./odin.js')).registerOdin,
  romanize: async () => (await import('./romanize.js')).registerRomanize,
  encode: async () => (await import('./encode.js')).registerEncode,
  gpu: async () => (await import('./gpu.js')).registerGpu,
  workbench: async () => (await import('./workbench.js')).registerWorkbench,
};

/** Loads only the command that the first argument names. Help and mistakes need them all. */
export function loadCommands(first = ''): Promise<Register[]> {
  const all = first === '--version' ? [] : Object.keys(COMMANDS);
  return Promise.all((all.includes(first) ? [first] : all).map((name) => COMMANDS[name]()));
}
