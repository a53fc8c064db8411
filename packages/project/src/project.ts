import type { Problem } from '@glosskit/core';
import type { Sentence } from '@glosskit/igt-format';

/** How to read one file: the options of `openDocument` or `openDictionary`, and its `kind`. */
export type ReadingOptions = Record<string, string>;

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** A file as it was opened. Exports are written into a copy of it. */
export interface Source extends InputFile {
  options: ReadingOptions;
  /** The files that belong with it, such as a CLDF dataset's tables. */
  companions?: InputFile[];
}

/** What a reader made of a file. */
export interface Reading {
  format: string;
  choices: Record<string, string>;
  skipped: string[];
  problems: Problem[];
}

interface Item {
  id: string;
  name: string;
  source: Source;
  reading: Reading;
}

export interface ProjectText extends Item {
  kind: 'text';
  /** Names this state of the sentences. It equals `id` until the first edit. */
  revision: string;
  /** Only what people gave: a project holds no guesses. */
  sentences: readonly Sentence[];
}

export interface ProjectDictionary extends Item {
  kind: 'dictionary';
  entryCount: number;
}

/** A model that was trained elsewhere. The project teaches it instead of training its own. */
export interface ProjectModel extends Item {
  kind: 'model';
}

export type ProjectItem = ProjectText | ProjectDictionary | ProjectModel;

/** Plain data that is never changed in place, so an old project is a step of undo. */
export interface Project {
  texts: readonly ProjectText[];
  dictionaries: readonly ProjectDictionary[];
  model?: ProjectModel;
}

export interface Place {
  sentence: number;
  word: number;
}

/** A place in one of the project's texts, which is named by its `id`. */
export interface ProjectPlace extends Place {
  text: string;
}

/** What is kept with a project, but is not undone. */
export interface Settings {
  name: string;
  /** A guess with less confidence than this is doubtful. */
  doubtBelow: number;
  /** Lines that are turned on or off. Any other is shown if the project has it. */
  lines: Record<string, boolean>;
  openText?: string;
  /** Where the person last was in each text. */
  cursors: Record<string, Place>;
  /** The ids of the findings of `check` that the person set aside. */
  dismissed: string[];
}

/** All that a project file holds. */
export interface Contents {
  project: Project;
  settings: Settings;
}

export const EMPTY_PROJECT: Project = { texts: [], dictionaries: [] };

export const DEFAULT_SETTINGS: Settings = {
  name: 'Untitled project',
  doubtBelow: 0.8,
  lines: {},
  cursors: {},
  dismissed: [],
};

/** `randomUUID` is missing from pages that are served without TLS. */
export function newId(): string {
  const halves = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(halves, (half) => half.toString(16).padStart(8, '0')).join('');
}

export function itemsOf({ texts, dictionaries, model }: Project): ProjectItem[] {
  return [...texts, ...dictionaries, ...(model ? [model] : [])];
}

export function projectOf(items: readonly ProjectItem[]): Project {
  return {
    texts: items.filter((item) => item.kind === 'text'),
    dictionaries: items.filter((item) => item.kind === 'dictionary'),
    model: items.findLast((item) => item.kind === 'model'),
  };
}

export function textIn({ texts }: Project, id: string | undefined): ProjectText | undefined {
  return texts.find((text) => text.id === id);
}

export function withSentences(
  project: Project,
  id: string,
  change: (sentences: readonly Sentence[]) => readonly Sentence[],
): Project {
  const texts = project.texts.map((text) =>
    text.id === id ? { ...text, revision: newId(), sentences: change(text.sentences) } : text,
  );
  return { ...project, texts };
}

/** `story.eaf` gives `story` and `.eaf`. */
export function splitName(name: string): [stem: string, extension: string] {
  const [, stem, extension = ''] = /^(.+?)(\.[^.\s]*)?$/s.exec(name) ?? [name, name];
  return [stem, extension];
}

/** The name, with a number if it is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  const [stem, extension] = splitName(name);
  let free = name;
  for (let n = 2; taken.includes(free); n++) free = `${stem} (${n})${extension}`;
  return free;
}
