import { Crf, trainCrf, type StoredCrfData } from '@glosskit/crf';
import { paperFeatures } from '../features/paper.js';
import { LAYERS, perLayer, type Layer } from '../model.js';
import type { Preset } from './preset.js';

/** Section 4.1 of Pugh & Tyers: a CRF for each task, on the same features, with CRFsuite's defaults. */
export const paperCrf: Preset<Partial<Record<Layer, StoredCrfData>>> = {
  async train(examples, scheme, { onProgress, signal }) {
    const data: Partial<Record<Layer, StoredCrfData>> = {};
    for (const [done, layer] of LAYERS.entries()) {
      onProgress?.({ stage: 'training', done, total: LAYERS.length });
      if (scheme.labels[layer].length === 1) continue;
      const sequences = examples.flatMap(({ forms, [layer]: labels }) =>
        labels ? { items: paperFeatures(forms), labels } : [],
      );
      const options = { labels: scheme.labels[layer], transitions: 'seen', signal } as const;
      data[layer] = (await trainCrf(sequences, options)).model.toData();
    }
    return data;
  },

  open(data) {
    const crfs = perLayer((layer) => data[layer] && Crf.fromData(data[layer]));
    return (forms) => {
      const items = paperFeatures(forms);
      return perLayer((layer) => {
        const posterior = crfs[layer]?.infer(items);
        return forms.map((_, position) => posterior?.marginals(position) ?? [1]);
      });
    };
  },
};
