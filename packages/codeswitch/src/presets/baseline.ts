import { Counter, WordCounters } from '../counter.js';
import { OUTSIDE, perLayer, type Layer } from '../model.js';
import type { Scheme } from '../scheme.js';
import type { Example, Preset } from './preset.js';

interface Choices {
  byWord: [word: string, label: string][];
  otherwise: string;
}

function learnChoices(examples: readonly Example[], layer: Layer): Choices {
  const byWord = new WordCounters();
  const all = new Counter<string>();
  for (const { forms, [layer]: labels } of examples) {
    labels?.forEach((label, position) => {
      const name = layer === 'language' ? label : label.slice(2);
      if (name === '') return;
      all.add(name);
      byWord.add(forms[position].normalize(), name);
    });
  }
  return {
    byWord: Array.from(byWord, ([word, counter]) => [word, counter.ranked()[0]]),
    otherwise: layer === 'language' && all.has('other') ? 'other' : (all.ranked()[0] ?? ''),
  };
}

function chooser({ byWord, otherwise }: Choices): (form: string) => string {
  const labels = new Map(byWord);
  return (form) => labels.get(form.normalize()) ?? otherwise;
}

function alwaysInSpan({ states }: Scheme, layer: Layer, language: string): boolean {
  return states.every((state) => state.language !== language || state[layer] !== OUTSIDE);
}

/**
 * The shared task's baseline. A word gets its commonest language, or `other` if unseen. A span is
 * a whole run of one language, with the commonest class of its first word.
 */
export const baseline: Preset<Record<Layer, Choices>> = {
  train: (examples) => Promise.resolve(perLayer((layer) => learnChoices(examples, layer))),

  open(data, scheme) {
    const choose = perLayer((layer) => chooser(data[layer]));
    return (forms) => {
      const languages = forms.map(choose.language);
      return perLayer((layer) => {
        let spanClass = '';
        const labels = languages.map((language, position) => {
          if (layer === 'language') return language;
          if (!alwaysInSpan(scheme, layer, language)) return OUTSIDE;
          if (language === languages[position - 1]) return `I-${spanClass}`;
          return `B-${(spanClass = choose[layer](forms[position]))}`;
        });
        return labels.map((label) => scheme.labels[layer].map((each) => Number(each === label)));
      });
    };
  },
};
