import { formatGloss, type Sentence, type Word } from '@glosskit/igt-format';
import { textIn, withSentences, type Project, type ProjectPlace } from '../project.js';
import type { Workspace } from '../workspace.js';
import { isComplete } from './words.js';

export function outcomeFor(stored: Word): string {
  return isComplete(stored)
    ? `“${stored.form}” is ${formatGloss(stored)}.`
    : `Kept what you gave for “${stored.form}”. The model guesses the rest.`;
}

/** What people gave in the sentence at a place, divided into the words that are shown. */
export function sentenceAt(workspace: Workspace, place: Omit<ProjectPlace, 'word'>): Sentence {
  const given = textIn(workspace.state.project, place.text)?.sentences[place.sentence];
  if (!given) throw new RangeError('The project has no such sentence.');
  return workspace.guesses.pinned(given);
}

/** The workspace's project, with other words at some places. */
export function withWords(
  workspace: Workspace,
  edits: readonly { place: ProjectPlace; word: Word }[],
): Project {
  let { project } = workspace.state;
  for (const id of new Set(edits.map(({ place }) => place.text))) {
    project = withSentences(project, id, (given) => {
      const sentences = [...given];
      for (const { place, word } of edits.filter((edit) => edit.place.text === id)) {
        const sentence = workspace.guesses.pinned(sentences[place.sentence]);
        sentences[place.sentence] = { ...sentence, words: sentence.words.with(place.word, word) };
      }
      return sentences;
    });
  }
  return project;
}
