import type { Problem } from '@glosskit/core';
import { zipSync } from 'fflate';
import { PROJECT_EXTENSION, saveProject } from '../file/index.js';
import { freeName, splitName, type InputFile, type ProjectText } from '../project.js';
import type { Workspace } from '../workspace.js';

export interface Export extends InputFile {
  /** What the file could not hold. */
  problems: Problem[];
  /** For each text that had to be written anew: its original file, with the edits that fit there. */
  originals: InputFile[];
}

export interface ExportOptions {
  /** By default each text keeps its own format, if that can hold analyses. */
  to?: string;
  /** Whether the model's guesses are written too, marked as guesses. Default true. */
  guesses?: boolean;
}

/** `story.eaf` becomes `story-glossed.eaf`, so that it is not saved over the original. */
function derivedName(name: string, suffix: string, extension?: string): string {
  const [stem, own] = splitName(name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_'));
  return `${stem}${suffix}${extension ?? own}`;
}

/** One text gives one file, and several give a zip. */
export async function exportTexts(
  workspace: Workspace,
  texts: readonly ProjectText[],
  { to, guesses = true }: ExportOptions = {},
): Promise<Export> {
  const files = new Map<string, Uint8Array>();
  const [problems, originals, filed]: [Problem[], InputFile[], ProjectText[]] = [[], [], []];
  for (const text of texts) {
    const sentences = guesses ? await workspace.guesses.fill(text.sentences) : text.sentences;
    const exported = await workspace.engine.export(text.source, sentences, to);
    const name = derivedName(text.name, guesses ? '-glossed' : '-reviewed', exported.extension);
    files.set(freeName(name, [...files.keys()]), exported.bytes);
    problems.push(...exported.problems.map((problem) => ({ ...problem, file: text.name })));
    if (exported.inPlace) {
      originals.push({ name: derivedName(text.name, '-in-place'), bytes: exported.inPlace });
    }
    if (exported.isWhole) filed.push(text);
  }
  workspace.markFiled(filed);
  const [[name, bytes]] = files;
  if (files.size === 1) return { name, bytes, problems, originals };
  const zipped = zipSync(Object.fromEntries(files), { level: 4 });
  return { name: projectFileName(workspace, '.zip'), bytes: zipped, problems, originals };
}

function projectFileName({ state }: Workspace, extension: string): string {
  return derivedName(`${state.settings.name.trim() || 'project'}${extension}`, '');
}

export async function exportProject(workspace: Workspace): Promise<InputFile> {
  const { project, settings } = workspace.state;
  const bytes = await saveProject({ project, settings });
  workspace.markFiled(project.texts);
  return { name: projectFileName(workspace, PROJECT_EXTENSION), bytes };
}

export async function exportModel(workspace: Workspace): Promise<InputFile> {
  return { name: projectFileName(workspace, '.glosskit'), bytes: await workspace.tutor.save() };
}
