// A table has no place of its own for marking guesses, so the note goes into a row's comment.
const NOTE = / ?\[guess: ([^\][]*)\]/;

export function noteIn(comment: string): string {
  return NOTE.exec(comment)?.[1] ?? '';
}

export function withNote(comment: string, note: string): string {
  if (note === noteIn(comment)) return comment;
  return [comment.replace(NOTE, ''), note && `[guess: ${note}]`].filter(Boolean).join(' ');
}
