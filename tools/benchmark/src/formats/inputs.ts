import { writeFile } from 'node:fs/promises';
import type { BinaryFormat, Format, Sentence } from '@glosskit/igt-format';
import { text } from '@glosskit/igt-format/text';
import { escapeXml } from '@glosskit/igt-format/xml';
import { strToU8, zipSync } from 'fflate';

/** The corpus, repeated until it has so many words, with every fifth word left to gloss. */
export function withGaps(corpus: readonly Sentence[], count: number): Sentence[] {
  const sentences: Sentence[] = [];
  for (let i = 0, words = 0; words < count; i++) {
    const sentence = corpus[i % corpus.length];
    const gapped = sentence.words.map((word) =>
      words++ % 5 === 0 ? { form: word.form, morphs: [] } : word,
    );
    sentences.push({ ...sentence, words: gapped });
  }
  return sentences;
}

export async function formatNamed<Kind = Format>(name: string): Promise<Kind> {
  return ((await import(`@glosskit/igt-format/${name}`)) as Record<string, Kind>)[name];
}

/** Aligned examples, with a paragraph for each line and tabs between its columns. */
function wordDocument(sentences: readonly Sentence[]): Uint8Array {
  const paragraphs = text
    .write(sentences)
    .split('\n')
    .map((line) => {
      const cells = escapeXml(line).split(/ {2,}/);
      return `<w:p><w:r><w:t>${cells.join('</w:t><w:tab/><w:t>')}</w:t></w:r></w:p>`;
    });
  const document = `<w:document><w:body>${paragraphs.join('')}</w:body></w:document>`;
  return zipSync({ 'word/document.xml': strToU8(document) }, { level: 1 });
}

export async function writeInput(
  path: string,
  name: string,
  sentences: readonly Sentence[],
): Promise<void> {
  if (name === 'docx') return writeFile(path, wordDocument(sentences));
  const format = await formatNamed<Format | Required<BinaryFormat>>(name);
  const chunks = function* (pieces: Iterable<string>): Generator<string> {
    let chunk = '';
    for (const piece of pieces) {
      if ((chunk += piece).length < 2 ** 16) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  };
  const content = await (('inPieces' in format && format.inPieces) || format).write(sentences);
  const isWhole = typeof content === 'string' || ArrayBuffer.isView(content);
  await writeFile(path, isWhole ? content : chunks(content));
}
