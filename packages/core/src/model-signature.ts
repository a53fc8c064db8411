/** Whether bytes start as every model file does. The first 40 are enough. */
export function isModelFile(bytes: Uint8Array): boolean {
  return /^GLOSSKIT [a-z]+ \d+ \d/.test(String.fromCharCode(...bytes.subarray(0, 40)));
}
