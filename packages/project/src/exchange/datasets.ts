import { isCldfMetadata, parseMetadata } from '@glosskit/igt-format/cldf';
import type { Source } from '../project.js';

const baseName = (url: string): string => url.slice(url.lastIndexOf('/') + 1);

function metadataIn({ name, bytes }: Source): ReturnType<typeof parseMetadata> | undefined {
  const text = name.toLowerCase().endsWith('.json') ? new TextDecoder().decode(bytes) : '';
  try {
    return isCldfMetadata(text) ? parseMetadata(text) : undefined;
  } catch {
    // It is then opened by itself, and refused with the reason.
    return undefined;
  }
}

/** Makes each CLDF dataset one source: its table of examples, with its metadata. */
export function withDatasetsJoined(sources: readonly Source[]): Source[] {
  let joined = [...sources];
  for (const source of sources) {
    const metadata = metadataIn(source);
    const table = metadata && joined.find(({ name }) => name === baseName(metadata.examples.url));
    if (!table) continue;
    const others = new Set(metadata.files.map(baseName));
    const companions = [{ name: source.name, bytes: source.bytes }];
    joined = joined.flatMap((own) => {
      if (own === table) return { ...table, companions };
      return own === source || others.has(own.name) ? [] : own;
    });
  }
  return joined;
}
