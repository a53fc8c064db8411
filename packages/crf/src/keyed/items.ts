import { crfError } from '../errors.js';
import { labelItems } from '../fixed/corpus.js';
import { ItemList } from '../fixed/item-list.js';
import { fitHere, type Fitter } from '../fixed/fitter.js';
import { checkOptions, fitCorpus, type TrainedCrf } from '../fixed/train.js';
import type { CrfOptions, LabelChoice } from '../fixed/types.js';
import type { ItemSink, KeySink } from './sink.js';

export interface KeyedOptions extends Omit<
  CrfOptions,
  'algorithm' | 'epochs' | 'learningRate' | 'seed'
> {
  /** Where the weights are fitted. By default, on the caller's thread. */
  fitter?: Fitter;
}

/**
 * Training items whose attributes are keys. One set of items can train several CRFs.
 *
 * @example
 * const items = new KeyedItems();
 * items.add(17, 1);
 * items.endItem();
 * const { model } = await items.train([['DET']]);
 */
export class KeyedItems implements ItemSink {
  private readonly ids = new Map<number, number>();
  /** By id. A group takes an id too, but never gets a weight. */
  private readonly keys: number[] = [];
  private readonly items = new ItemList();
  private readonly groupIds: number[] = [];
  private readonly members = new ItemList();
  private readonly memberSink: KeySink = {
    add: (key, value) => this.members.add(this.idOf(key), value),
  };

  add(key: number, value: number): void {
    this.items.add(this.idOf(key), value);
  }

  group(fill: (members: KeySink) => void): number {
    fill(this.memberSink);
    this.members.endItem();
    const id = this.keys.push(0) - 1;
    this.groupIds.push(id);
    return id;
  }

  hasGroup(): boolean {
    return true;
  }

  addGroup(group: number, value: number): void {
    this.items.add(group, value);
  }

  endItem(): void {
    this.items.endItem();
  }

  /**
   * Trains by L-BFGS. `labels` has a list for each sequence, which divides the items among them.
   * The attributes of groups get a weight for every label, whatever `states` says.
   */
  async train(
    labels: readonly (readonly LabelChoice[])[],
    options: KeyedOptions = {},
  ): Promise<TrainedCrf> {
    const count = labels.reduce((sum, sequence) => sum + sequence.length, 0);
    if (count !== this.items.length) {
      const message = `There are ${this.items.length} items but ${count} labels.`;
      throw crfError('crf-invalid-input', message, 'Give one label for each item.');
    }
    const settings = checkOptions({ ...options, algorithm: 'lbfgs' });
    const groups = { ...this.members.finish(), ids: this.groupIds };
    const items = { ...this.items.finish(), attributes: this.keys, groups };
    return fitCorpus(options.fitter ?? fitHere, labelItems(items, labels, settings), settings);
  }

  private idOf(key: number): number {
    let id = this.ids.get(key);
    if (id === undefined) this.ids.set(key, (id = this.keys.push(key) - 1));
    return id;
  }
}
