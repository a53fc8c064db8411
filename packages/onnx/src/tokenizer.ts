import { GlosskitError } from '@glosskit/core';
import { Tokenizer } from '@huggingface/tokenizers';
import * as v from 'valibot';
import { parseManifest, readJson, type ModelFolder } from './folder.js';

/** The shape of a tokenizer from `@xenova/transformers` or `@huggingface/transformers`. */
export type TransformersTokenizer = (
  text: string,
  options: { add_special_tokens: boolean; return_tensor: false },
) => { input_ids: unknown };

/** Turns text into token ids, without the special tokens around a sequence. */
export type Tokenize = (text: string) => number[];

/** The special tokens that a pretrained model expects. */
export interface SpecialTokens {
  before: number[];
  after: number[];
  unknown: number;
}

export interface SubwordTokenizer {
  tokenize: Tokenize;
  special: SpecialTokens;
  /** Each token as the vocabulary spells it, by id. Special tokens are `undefined`. */
  vocabulary(): (string | undefined)[];
}

/** The part of `Tokenizer` that is used. Its own types do not resolve under Node's rules. */
interface Loaded {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
  token_to_id(token: string): number | undefined;
  get_vocab(withAddedTokens: boolean): Map<string, number>;
  get_added_tokens_decoder(): Map<number, { special: boolean }>;
}
const Loader = Tokenizer as new (definition: object, config: object) => Loaded;

const CheckSchema = v.object({
  tokenizerCheck: v.object({ text: v.string(), ids: v.array(v.number()) }),
});

/** Adapts a caller's tokenizer, and refuses one that splits text differently from the model's. */
export function fromTransformers(tokenizer: TransformersTokenizer, folder: ModelFolder): Tokenize {
  const tokenize: Tokenize = (text) =>
    tokenizer(text, { add_special_tokens: false, return_tensor: false }).input_ids as number[];
  const { text, ids } = parseManifest(CheckSchema, folder.manifest).tokenizerCheck;
  if (String(tokenize(text)) === String(ids)) return tokenize;
  throw new GlosskitError({
    code: 'wrong-tokenizer',
    message: `This tokenizer is not that of ${folder.manifest.base}.`,
    remedy: "Load it from the model's folder, or leave the option out.",
  });
}

/** Reads the `tokenizer.json` and `tokenizer_config.json` in a folder. */
export async function readTokenizer(folder: string): Promise<SubwordTokenizer> {
  const definition = (await readJson(folder, 'tokenizer.json')) as object;
  const config = (await readJson(folder, 'tokenizer_config.json')) as { unk_token?: string };
  const tokenizer = new Loader(definition, config);
  const tokenize: Tokenize = (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;

  const bare = tokenize('a');
  const framed = tokenizer.encode('a').ids;
  const start = framed.indexOf(bare[0]);
  const unknown = tokenizer.token_to_id(config.unk_token ?? '');
  if (unknown === undefined) {
    throw new GlosskitError({
      code: 'unsupported-tokenizer',
      message: 'The tokenizer has no unknown token.',
      remedy: 'Set "unk_token" in its tokenizer_config.json.',
    });
  }
  return {
    tokenize,
    special: { before: framed.slice(0, start), after: framed.slice(start + bare.length), unknown },
    vocabulary() {
      const tokens: (string | undefined)[] = [];
      for (const [token, id] of tokenizer.get_vocab(true)) tokens[id] = token;
      for (const [id, { special }] of tokenizer.get_added_tokens_decoder()) {
        if (special) tokens[id] = undefined;
      }
      return Array.from(tokens);
    },
  };
}
