/** Where a member's value lies in the text of its object. */
export interface Member {
  start: number;
  end: number;
}

/**
 * The members of a valid JSON object, by name. Parsing and writing it again would round the long
 * numbers that identify posts.
 */
export function membersOf(json: string): Map<string, Member> {
  const members = new Map<string, Member>();
  const marks = /["{}[\]:,]/g;
  let [depth, name, start] = [0, '', -1];
  for (let mark = marks.exec(json); mark; mark = marks.exec(json)) {
    const { 0: character, index } = mark;
    if (character === '"') {
      let end = index + 1;
      while (json[end] !== '"') end += json[end] === '\\' ? 2 : 1;
      marks.lastIndex = end + 1;
      if (start < 0) name = JSON.parse(json.slice(index, end + 1)) as string;
    } else if (character === '{' || character === '[') depth++;
    else if (depth > 1) depth -= Number(character === '}' || character === ']');
    else if (character === ':') start = index + 1;
    else if (start >= 0) {
      members.set(name, { start, end: index });
      start = -1;
    }
  }
  return members;
}
