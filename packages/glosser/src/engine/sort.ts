/** Past this, inserting each item in turn costs more than the built-in sort's calls do. */
const SHORT = 48;

/** Sorts in place, the largest first, and keeps the order of ties. */
export function sortDown<T>(items: T[], sizeOf: (item: T) => number): T[] {
  if (items.length > SHORT) return items.sort((a, b) => sizeOf(b) - sizeOf(a));
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    const size = sizeOf(item);
    let at = i;
    for (; at > 0 && sizeOf(items[at - 1]) < size; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
