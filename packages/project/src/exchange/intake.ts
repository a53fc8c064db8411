import { assertFileSize, type Problem } from '@glosskit/core';
import { LIMITS } from '@glosskit/igt-format';
import { isProjectFile, openProject } from '../file/index.js';
import { Observable } from '../observable.js';
import { plural } from '../plural.js';
import { problemOf } from '../problems.js';
import { freeName, itemsOf, newId, projectOf } from '../project.js';
import type { ProjectItem, ProjectText, ReadingOptions, Source } from '../project.js';
import type { Workspace } from '../workspace.js';
import { withDatasetsJoined } from './datasets.js';

/** A file that could not be read. With a `source`, other options can be tried on it. */
export interface Refusal {
  problem: Problem;
  source?: Source;
}

const isText = (item: ProjectItem): item is ProjectText => item.kind === 'text';

function isSameSource(a: Source, b: Source): boolean {
  return a.bytes.length === b.bytes.length && a.bytes.every((byte, i) => byte === b.bytes[i]);
}

/** Brings files into a workspace's project. A model takes another's place, but a text never does. */
export class Intake extends Observable<{ refusals: Refusal[]; reading?: string }> {
  #lastJob: Promise<unknown> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {
    super({ refusals: [] });
  }

  /** Adds texts, dictionaries, models and projects, as one step of undo. Gives what they became. */
  add(files: readonly File[]): Promise<ProjectItem[]> {
    return this.#inTurn(async () => {
      const sources: Source[] = [];
      for (const file of files) {
        await this.#try(file.name, undefined, async () => {
          assertFileSize(file.size, LIMITS.fileBytes);
          const bytes = new Uint8Array(await file.arrayBuffer());
          sources.push({ name: file.name, bytes, options: {} });
        });
      }
      const items: ProjectItem[] = [];
      for (const source of withDatasetsJoined(sources)) {
        await this.#try(source.name, source, async () => {
          items.push(...(await this.#itemsIn(source, items)));
        });
      }
      return this.#include(items);
    });
  }

  /** Adds a text that is in no file, in any format that a file could have. */
  async paste(name: string, content: string): Promise<ProjectItem[]> {
    const source = { name, bytes: new TextEncoder().encode(content), options: {} };
    return this.#include(await this.workspace.engine.open(source), { isFiled: false });
  }

  /** Reads a file with other options. A text that has been edited stays, beside its new reading. */
  async reread(old: Source, options: ReadingOptions): Promise<ProjectItem[]> {
    const items = await this.workspace.engine.open({ ...old, options });
    this.set({ refusals: this.state.refusals.filter(({ source }) => source !== old) });
    const replaced = itemsOf(this.workspace.state.project).find(
      (item) => item.source === old && (!isText(item) || item.revision === item.id),
    );
    const isFiled = !this.workspace.unfiled.some((text) => text === replaced);
    return this.#include(items, { replaced, isFiled });
  }

  remove({ id, name }: ProjectItem): void {
    const items = itemsOf(this.workspace.state.project).filter((item) => item.id !== id);
    this.workspace.commit(projectOf(items), `Removed ${name}.`);
  }

  dismiss(refusal: Refusal): void {
    this.set({ refusals: this.state.refusals.filter((own) => own !== refusal) });
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#lastJob.then(job).finally(() => this.set({ reading: undefined }));
    this.#lastJob = result.catch(() => undefined);
    return result;
  }

  async #try(name: string, source: Source | undefined, read: () => Promise<void>): Promise<void> {
    const refusals = this.state.refusals.filter(({ problem }) => problem.file !== name);
    this.set({ reading: name, refusals });
    try {
      await read();
    } catch (error) {
      const refusal = { problem: problemOf(error, name), source };
      this.set({ refusals: [...this.state.refusals, refusal] });
    }
  }

  async #itemsIn(source: Source, earlier: readonly ProjectItem[]): Promise<ProjectItem[]> {
    const present = [...itemsOf(this.workspace.state.project), ...earlier];
    if (!isProjectFile(source.bytes)) {
      const like = (own: Source) => present.find((item) => isSameSource(item.source, own));
      const known = like(source);
      if (known) return [known];
      return (await this.workspace.engine.open(source)).map((item) => like(item.source) ?? item);
    }
    const { project, settings } = await openProject(source.bytes);
    if (present.length === 0) this.workspace.configure(settings);
    return itemsOf(project).map((item) => {
      const known = present.find(({ id }) => id === item.id);
      if (!known) return item;
      const differs = isText(item) && isText(known) && item.revision !== known.revision;
      return differs ? { ...item, id: newId() } : known;
    });
  }

  #include(
    items: readonly ProjectItem[],
    { replaced, isFiled = true }: { replaced?: ProjectItem; isFiled?: boolean } = {},
  ): ProjectItem[] {
    const all = itemsOf(this.workspace.state.project);
    let at = replaced ? all.indexOf(replaced) : all.length;
    if (replaced) all.splice(at, 1);
    const added: ProjectItem[] = [];
    const included = items.map((item) => {
      const known = all.find(({ id }) => id === item.id);
      if (known) return known;
      const named = {
        ...item,
        name: freeName(
          item.name,
          all.map(({ name }) => name),
        ),
      };
      all.splice(at++, 0, named);
      added.push(named);
      return named;
    });
    const what = (list: ProjectItem[]): string =>
      list.length === 1 ? list[0].name : plural(list.length, 'file');
    if (added.length > 0) {
      this.workspace.commit(
        projectOf(all),
        `${replaced ? 'Read again:' : 'Added'} ${what(added)}.`,
      );
      if (isFiled) this.workspace.markFiled(added.filter(isText));
    } else if (included.length > 0)
      this.workspace.say(`The project already has ${what(included)}.`);
    return included;
  }
}
