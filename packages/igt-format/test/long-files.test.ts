import { parseTiers, type Sentence } from '@glosskit/igt-format';
import { openDocument, readDocument, saveDocument, sourceOf } from '@glosskit/igt-format/formats';
import { writeDocument, writeSentences } from '@glosskit/igt-format/formats';

// Characters of two, three and four bytes, so that the parts of the file end inside some.
const stemOf = (i: number) => `ŋ${'𐌰ꞌ'.repeat(20 + (i % 7))}${i % 50}`;
const sentencesOf = (gloss: string): Sentence[] =>
  Array.from({ length: 300 }, (_, i) =>
    parseTiers({
      text: `${stemOf(i)}ler ev`,
      segmentation: `${stemOf(i)}-ler ${i % 3 === 0 || gloss === 'cat' ? 'ev' : 'e-v'}`,
      gloss: `${gloss}-PL ${i % 3 === 0 || gloss === 'cat' ? 'house' : 'in-LOC'}`,
    }),
  );

describe.each(['flextext', 'eaf', 'jsonl'])('a long %s file', (format) => {
  const source = `\uFEFF${writeSentences(sentencesOf('cat'), format).replaceAll('\n', '\r\n')}`;
  const bytes = new TextEncoder().encode(source);

  test('is read and updated from its bytes as it is from a string', async () => {
    const [packed, whole] = [await openDocument(bytes), readDocument(source)];
    expect([packed.source, sourceOf(packed) === source]).toEqual(['', true]);
    expect(packed.sentences).toEqual(whole.sentences);
    const words = sentencesOf('ɗog').map(({ words }) => words);
    const edited = whole.sentences.map((own, i) => ({ ...own, words: words[i] }));
    const saved = await saveDocument(packed, edited);
    const chunks = [];
    for await (const chunk of saved.chunks ?? []) chunks.push(chunk);
    const expected = Buffer.from(writeDocument(whole, edited));
    expect([chunks.length > 2, saved.problems]).toEqual([true, []]);
    expect([expected.equals(Buffer.concat(chunks)), expected.equals(saved.bytes)]).toEqual([
      true,
      true,
    ]);
  });

  test('names the line of a bad byte far into it', async () => {
    const at = bytes.lastIndexOf(0xc5);
    const line = bytes.subarray(0, at).filter((byte) => byte === 0x0a).length + 1;
    await expect(openDocument(bytes.with(at, 0xff))).rejects.toMatchObject({
      code: 'invalid-bytes',
      line,
    });
  });
});
