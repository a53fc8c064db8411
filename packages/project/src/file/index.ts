// What a program needs to read project files. It loads no model, and unzips only when asked.
import type { BinaryFormat } from '@glosskit/igt-format';
import type { Contents } from '../project.js';
import { isProjectFile, PROJECT_EXTENSION } from './identity.js';

export { isProjectFile, PROJECT_EXTENSION };

export async function openProject(bytes: Uint8Array): Promise<Contents> {
  return (await import('./archive.js')).unpackProject(bytes);
}

export async function saveProject(contents: Contents): Promise<Uint8Array> {
  return (await import('./archive.js')).packProject(contents);
}

/** Reads a project as one corpus. Each sentence has its text's name as `metadata.document`. */
export const projectFormat: BinaryFormat = {
  name: 'project',
  extensions: [PROJECT_EXTENSION],
  detect: isProjectFile,
  async read(bytes) {
    const { texts, dictionaries } = (await openProject(bytes)).project;
    return {
      sentences: texts.flatMap(({ name, sentences }) =>
        sentences.map(({ line, ...sentence }) => ({
          ...sentence,
          metadata: { document: name, ...sentence.metadata },
        })),
      ),
      problems: [],
      skipped: dictionaries.map(({ name }) => `the dictionary ${name}`),
    };
  },
};
