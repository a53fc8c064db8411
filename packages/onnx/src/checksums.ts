import { damaged, readText, type ModelFiles } from './files.js';

export const CHECKSUMS = 'SHA256SUMS';

/** The files that a folder's checksums list. Each is verified when it is first used. */
export interface VerifiedFiles extends ModelFiles {
  readonly names: readonly string[];
  verify(name: string): Promise<void>;
}

export async function verifiedFiles(files: ModelFiles): Promise<VerifiedFiles> {
  const checksums = new Map<string, string>();
  for (const line of (await readText(files, CHECKSUMS)).trim().split(/\r?\n/)) {
    const [, checksum, name] = /^([0-9a-f]{64}) {2}(\w[\w.-]*)$/.exec(line) ?? [];
    if (!name) throw damaged(`${CHECKSUMS} is damaged.`);
    checksums.set(name, checksum);
  }
  const listed = (name: string): string => {
    if (!checksums.has(name)) throw damaged(`${CHECKSUMS} does not list ${name}.`);
    return name;
  };
  const verified = new Set<string>();
  async function verify(name: string): Promise<void> {
    if (verified.has(name)) return;
    if ((await files.sha256(listed(name))) !== checksums.get(name)) {
      throw damaged(`${name} is damaged: its checksum is wrong.`);
    }
    verified.add(name);
  }
  return {
    names: [...checksums.keys()],
    verify,
    has: (name) => Promise.resolve(checksums.has(name)),
    read: (name) => verify(name).then(() => files.read(name)),
    sha256: (name) => files.sha256(name),
    pathOf: (name) => files.pathOf(listed(name)),
    async graph(name, weights) {
      for (const file of [name, ...weights]) await verify(file);
      return files.graph(name, weights);
    },
  };
}
