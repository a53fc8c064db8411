// A token classifier in Hugging Face's layout: one head, with scores for each subword.
import { GlosskitError } from '@glosskit/core';
import { openGraphs, padded, tokenInputs, tokenizerIn } from '@glosskit/onnx';
import type { FolderTokenizer, HubModel, ModelOptions, OpenGraphs } from '@glosskit/onnx';
import { BATCH_TOKENS, scoresAt, type Scorer } from '../graph.js';
import type { Layout } from '../windows.js';

const MOST_TOKENS = 512;

export interface HubClassifier {
  graphs: OpenGraphs;
  /** It scores a unit by its first subword, which is the one that such models learn from. */
  scorer: Scorer;
  tokenizer: FolderTokenizer;
  layout: Layout;
  labels: string[];
}

/** RoBERTa and its kin number their positions from after the id of padding. */
function mostTokens({ config }: HubModel): number {
  const { max_position_embeddings: positions, model_type: type = '' } = config;
  const skipped = /roberta|camembert|mpnet|longformer|xmod/.test(type) ? 2 : 0;
  return Math.min(MOST_TOKENS, (positions ?? Infinity) - skipped);
}

function mismatch(message: string): GlosskitError {
  const remedy = 'Export the model again, for token classification.';
  return new GlosskitError({ code: 'unsupported-model', message, remedy });
}

export async function openHubClassifier(
  model: HubModel,
  options: ModelOptions,
): Promise<HubClassifier> {
  const { id2label = {} } = model.config;
  const labels = Object.keys(id2label).map((_, id) => id2label[id] ?? `LABEL_${id}`);
  const tokenizer = await tokenizerIn(model.files);
  const graphs = await openGraphs(model, options);
  const session = graphs.sessions.model;
  if (!session.inputs.has('input_ids') || !session.outputs.includes('logits')) {
    await graphs.dispose();
    throw mismatch('The graph does not turn "input_ids" into "logits".');
  }
  // Such graphs scale a whole batch together, so a label would depend on the other sentences.
  const rows = graphs.placement.precision === 'int8' ? 1 : Infinity;
  const scorer: Scorer = {
    limits: { tokens: BATCH_TOKENS[session.device], rows },
    async run(batch) {
      const { ids, mask } = tokenInputs(batch.map((window) => window.ids));
      const types = padded(batch.map((window) => window.roles));
      const inputs = { input_ids: ids, attention_mask: mask, token_type_ids: types };
      const { logits } = await session.run(inputs, ['logits']);
      if (logits.dims[2] !== labels.length) {
        throw mismatch(`The graph does not give the ${labels.length} scores that its labels need.`);
      }
      return (row, unit) => [scoresAt(logits, row, batch[row].starts[unit])];
    },
  };
  const layout = { special: tokenizer.special, maxTokens: mostTokens(model) };
  return { graphs, scorer, tokenizer, layout, labels };
}
