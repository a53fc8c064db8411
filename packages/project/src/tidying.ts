// The corpus tools, on a workspace's project.
import { rename, search } from '@glosskit/corpus';
import type {
  Finding,
  Hit,
  LexiconEntry,
  Place,
  Query,
  Renamed,
  Renaming,
  Text,
} from '@glosskit/corpus';
import { formatSegmentation, matchKey, type Word } from '@glosskit/igt-format';
import { typedInto } from './edit/typing.js';
import { plural } from './plural.js';
import { withSentences, type Project, type ProjectPlace } from './project.js';
import { withWords } from './review/changes.js';
import type { Workspace } from './workspace.js';

/** `corpus` names a text by its name, which no other text of a project has. */
export function placeIn({ texts }: Project, place: Place): ProjectPlace | undefined {
  const text = texts.find(({ name }) => name === place.file);
  const { sentence, word = 0 } = place;
  return text?.sentences[sentence] && { text: text.id, sentence, word };
}

/** Searches what people gave. A query with nothing in it finds nothing. */
export function searchProject({ state, guesses }: Workspace, query: Query): Hit[] {
  const { syntax, ...patterns } = query;
  const given = Object.entries(patterns).filter(([, pattern]) => pattern);
  if (given.length === 0) return [];
  const texts = state.project.texts.map(({ name, sentences }) => ({
    name,
    sentences: sentences.map(guesses.divided),
  }));
  return search(texts, { ...Object.fromEntries(given), syntax });
}

/** Sources stay behind, as the engine may be in a worker and would get a copy of them. */
const corpusOf = ({ texts }: Project): Text[] =>
  texts.map(({ name, sentences }) => ({ name, sentences }));

export function lexiconOf({ state, engine }: Workspace): Promise<LexiconEntry[]> {
  return engine.lexicon(corpusOf(state.project));
}

export function checkProject({ state: { project }, engine }: Workspace): Promise<Finding[]> {
  return engine.check(
    corpusOf(project),
    project.dictionaries.map(({ source }) => source),
  );
}

export function previewRenaming({ texts }: Project, renaming: Renaming): Renamed {
  return rename(texts, renaming);
}

export function renameGloss(workspace: Workspace, renaming: Renaming): void {
  let { project } = workspace.state;
  const { texts, changes, count } = previewRenaming(project, renaming);
  const changed = new Set(changes.flatMap(({ places }) => places.map(({ file }) => file)));
  project.texts.forEach(({ id, name }, i) => {
    if (changed.has(name)) project = withSentences(project, id, () => texts[i].sentences);
  });
  const [{ from, to }] = renaming.glosses;
  if (count > 0)
    workspace.commit(project, `Renamed ${from} to ${to} in ${plural(count, 'place')}.`);
}

const isSame = (a: string, b = ''): boolean =>
  matchKey(a).toLowerCase() === matchKey(b).toLowerCase();

/** The word with a finding's suggestion, if it still has what was found. */
function corrected(word: Word, morph: number | undefined, finding: Finding): Word | undefined {
  const { form, gloss = '', suggestion = '', replaces } = finding;
  const own = morph === undefined ? undefined : word.morphs.at(morph);
  if (morph !== undefined && (!own || (form !== undefined && !isSame(own.form, form))))
    return undefined;
  if (replaces === 'form') {
    if (own) return { ...word, morphs: word.morphs.with(morph ?? 0, { ...own, form: suggestion }) };
    if (!isSame(formatSegmentation(word.morphs), form)) return undefined;
    const next = typedInto(word, { line: 'segmentation', place: 0 }, suggestion);
    if (next.morphs.length !== word.morphs.length) return next;
    // The two segmentations were found because they have one gloss, so that stays.
    const morphs = next.morphs.map(({ form, boundary, infix }, i) => ({
      ...word.morphs[i],
      form,
      boundary,
      infix,
    }));
    return { ...word, morphs };
  }
  const part = own ? { form: word.form, morphs: [own] } : word;
  const { texts, count } = rename([{ name: '', sentences: [{ text: '', words: [part] }] }], {
    glosses: [{ from: gloss, to: suggestion }],
  });
  const [renamed] = texts[0].sentences[0].words;
  if (count === 0) return undefined;
  return own ? { ...word, morphs: word.morphs.with(morph ?? 0, renamed.morphs[0]) } : renamed;
}

/** Takes a finding's suggestion wherever the text is still as `check` found it. */
export function takeSuggestion(workspace: Workspace, finding: Finding): boolean {
  const { project } = workspace.state;
  const edits = new Map<string, { place: ProjectPlace; word: Word }>();
  for (const found of finding.places) {
    const place = placeIn(project, found);
    const key = JSON.stringify(place);
    const text = project.texts.find(({ id }) => id === place?.text);
    const old =
      place && (edits.get(key)?.word ?? text?.sentences[place.sentence].words.at(place.word));
    const word = old && corrected(old, found.morph, finding);
    if (word) edits.set(key, { place, word });
  }
  if (edits.size === 0) {
    workspace.say('The text has changed there since it was checked. Check again.');
    return false;
  }
  const was = finding.replaces === 'form' ? finding.form : finding.gloss;
  const message = `Changed ${was} to ${finding.suggestion} in ${plural(edits.size, 'word')}.`;
  workspace.commit(withWords(workspace, [...edits.values()]), message);
  return true;
}
