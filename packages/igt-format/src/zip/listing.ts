// A look at a zip that needs no library, so that recognising a file loads none.

/** One character for each byte. */
export function byteString(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 4096)
    text += String.fromCharCode(...bytes.subarray(at, at + 4096));
  return text;
}

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);

const LISTING_BYTES = 512 * 1024;

/** The directory at a zip's end, in which the names of its files can be found. Empty if there is none. */
export function zipListing(bytes: Uint8Array): string {
  if (!isZip(bytes)) return '';
  const tail = byteString(bytes.subarray(-LISTING_BYTES));
  const end = tail.lastIndexOf('PK\x05\x06');
  if (end < 0 || end + 22 > tail.length) return '';
  const size = new DataView(
    bytes.buffer,
    bytes.byteOffset + bytes.length - tail.length + end,
  ).getUint32(12, true);
  return tail.slice(Math.max(0, end - size), end);
}
