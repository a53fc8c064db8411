import { GlosskitError } from '@glosskit/core';
import { Tokenizer } from '@huggingface/tokenizers';
import * as v from 'valibot';
import { readJson, type ModelFiles, type ModelSource } from './files.js';
import { filesOf, parseManifest, type ModelFolder } from './folder.js';
import type { HubModel } from './hub-folder.js';
import { firstLine } from './platform.js';

const BYT5_VOCABULARY = 384;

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

/** A folder's own tokenizer, which can also write text. */
export interface FolderTokenizer extends SubwordTokenizer {
  /** The text that Transformers makes of the ids, without special tokens. */
  decode(ids: readonly number[]): string;
}

/** The part of `Tokenizer` that is used. Its own types do not resolve under Node's rules. */
interface Loaded {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
  decode(ids: readonly number[], options: { skip_special_tokens: boolean }): string;
  token_to_id(token: string): number | undefined;
  get_vocab(withAddedTokens: boolean): Map<string, number>;
  get_added_tokens_decoder(): Map<number, { special: boolean }>;
}
const Loader = Tokenizer as new (definition: object, config: object) => Loaded;

const CheckSchema = v.object({
  tokenizerCheck: v.object({ text: v.string(), ids: v.array(v.number()) }),
});

/** Adapts a caller's tokenizer, and refuses one that splits text differently from the model's. */
export function fromTransformers(
  tokenizer: TransformersTokenizer,
  folder: Pick<ModelFolder, 'manifest'>,
): Tokenize {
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
export function readTokenizer(folder: ModelSource): Promise<FolderTokenizer> {
  return tokenizerIn(filesOf(folder));
}

function unsupported(message: string, remedy: string): GlosskitError {
  return new GlosskitError({ code: 'unsupported-tokenizer', message, remedy });
}

function load(definition: unknown, config: unknown): Loaded {
  try {
    return new Loader(definition as object, config as object);
  } catch (error) {
    const message = `tokenizer.json could not be used (${firstLine(error)}).`;
    throw unsupported(message, 'Save the tokenizer again with Transformers.');
  }
}

/** Whether a folder in Hugging Face's layout is for ByT5's tokenizer, which has no vocabulary. */
export async function readsBytes({ files, config }: HubModel): Promise<boolean> {
  if (await files.has('tokenizer.json')) return false;
  const hasOwn = await files.has('tokenizer_config.json');
  const own = hasOwn ? ((await readJson(files, 'tokenizer_config.json')) as object) : {};
  const { tokenizer_class: name, vocab_size: size } = { ...config, ...own };
  return name === 'ByT5Tokenizer' || (name === undefined && size === BYT5_VOCABULARY);
}

export async function tokenizerIn(files: ModelFiles): Promise<FolderTokenizer> {
  const definition = await readJson(files, 'tokenizer.json');
  const config = (await readJson(files, 'tokenizer_config.json')) as {
    unk_token?: string | { content: string };
  };
  const tokenizer = load(definition, config);
  const tokenize: Tokenize = (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;

  const bare = tokenize('a');
  const framed = tokenizer.encode('a').ids;
  const start = framed.indexOf(bare[0]);
  const { unk_token: token } = config;
  const unknown = tokenizer.token_to_id((typeof token === 'string' ? token : token?.content) ?? '');
  if (unknown === undefined) {
    const remedy = 'Set "unk_token" in its tokenizer_config.json.';
    throw unsupported('The tokenizer has no unknown token.', remedy);
  }
  return {
    tokenize,
    decode: (ids) => (ids.length > 0 ? tokenizer.decode(ids, { skip_special_tokens: true }) : ''),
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
