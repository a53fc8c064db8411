// What a gloss may be if it is none of the model's candidates.

import { framed, WORDING } from '../corpus/gloss.js';
import { hashText } from '../engine/hash.js';
import { framesOf } from '../glossing/candidates.js';
import type { MorphInContext } from '../glossing/in-context.js';
import { addTo, finishings, splitTyped, type Weighed } from './word-completions.js';

const SHARE = { corpus: 0.3, dictionary: 0.1, worded: 0.6 };
/** Labels follow an ordinary word, not another label. */
const ENDS_IN_WORD = /[\p{Ll}\p{Lo}]\p{M}*$/u;
const MOST_KNOWN = 150;
const MOST_FRAMES = 6;
/** The chance that a gloss goes on as it has been typed, for each separator in it. */
const OWN_WAY = 0.003;

function startingWith(glosses: readonly string[], prefix: string): string[] {
  const found: string[] = [];
  for (const gloss of glosses)
    if (gloss.startsWith(prefix) && found.push(gloss) === MOST_KNOWN) break;
  return found;
}

function addKnown(into: Weighed, morph: MorphInContext, prefix: string): void {
  const { lexicon, dictionary, style, vocabulary } = morph.sentence.knowledge;
  const { templates } = morph.expectations;
  for (const text of startingWith(style.glosses, prefix)) {
    const gloss = vocabulary.glossOf(text);
    const fit = templates.weight(gloss.templateId) / templates.judge(gloss.templateId).share;
    const { strongest } = morph.sentence.translation.mentionOf(gloss);
    const weight = lexicon.morphsWith(gloss) * lexicon.glossCount(gloss) ** 0.25 * Math.min(fit, 8);
    addTo(into, text, (SHARE.corpus * weight * (1 + 10 * strongest)) / (3 * style.glosses.length));
  }
  for (const text of startingWith(dictionary.glosses, prefix))
    addTo(into, text, SHARE.dictionary / dictionary.glosses.length);
}

/** If `typed` is a whole wording and some of the labels that the template has after it: that wording. */
function wordingBeforeLabels(template: string, typed: string): string {
  const after = template.slice(template.indexOf(WORDING) + 1);
  let at = after === '' ? -1 : typed.indexOf(after[0], 1);
  while (at > 0 && !after.startsWith(typed.slice(at))) at = typed.indexOf(after[0], at + 1);
  return at > 0 && ENDS_IN_WORD.test(typed.slice(0, at)) ? typed.slice(0, at) : '';
}

/** The templates that suit the morph, and any other whose labels have begun to be typed. */
function framesFor(morph: MorphInContext, prefix: string): [string, number][] {
  const likely = framesOf(morph, MOST_FRAMES).map(({ value }) => value);
  const { templates } = morph.expectations;
  const begun = morph.sentence.knowledge.habits.allTemplates().filter((template) => {
    const at = template.indexOf(WORDING);
    if (at < 0 || prefix === '') return false;
    if (at > 0) return template.startsWith(prefix.slice(0, at));
    return wordingBeforeLabels(template, prefix) !== '';
  });
  const weighed = [...new Set([...likely, ...begun])].map((template): [string, number] => [
    template,
    templates.weight(hashText(template)),
  ]);
  const best = Math.max(...weighed.map(([, weight]) => weight));
  return weighed
    .filter(([template]) => template.startsWith(prefix.slice(0, template.indexOf(WORDING))))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_FRAMES)
    .map(([template, weight]) => [template, weight / best]);
}

/** The probability of each such gloss that starts with `prefix`. */
export function fallbackGlosses(morph: MorphInContext, prefix: string): Weighed {
  const found: Weighed = new Map();
  addKnown(found, morph, prefix);
  const finished = new Map<string, Weighed>();
  const finish = (typed: string): Weighed => {
    if (!finished.has(typed))
      finished.set(typed, finishings(morph, morph.sentence.knowledge.style.glosses, typed));
    return finished.get(typed) as Weighed;
  };
  for (const [template, chance] of framesFor(morph, prefix)) {
    const typed = prefix.slice(template.indexOf(WORDING));
    const [head] = splitTyped(typed);
    const weight =
      SHARE.worded * chance * OWN_WAY ** (head.match(/[^\p{L}\p{M}\p{N}]+/gu)?.length ?? 0);
    for (const [wording, probability] of finish(typed))
      if (template.endsWith(WORDING) || ENDS_IN_WORD.test(wording))
        addTo(found, framed(template, wording), weight * probability);
    const wording = wordingBeforeLabels(template, typed);
    if (wording) addTo(found, framed(template, wording), SHARE.worded * chance * OWN_WAY);
  }
  return found;
}
