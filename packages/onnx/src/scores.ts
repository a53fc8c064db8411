/** The logarithm of the softmax's denominator: subtract it from a score for a log probability. */
export function logSumExp(scores: Float32Array): number {
  let most = -Infinity;
  for (let i = 0; i < scores.length; i++) if (scores[i] > most) most = scores[i];
  let sum = 0;
  for (let i = 0; i < scores.length; i++) sum += Math.exp(scores[i] - most);
  return most + Math.log(sum);
}

/** The indices of the `count` highest scores that `accept` allows, best first. */
export function topIndices(
  scores: ArrayLike<number>,
  count: number,
  accept: (index: number) => boolean = () => true,
): number[] {
  const top: number[] = [];
  let threshold = -Infinity;
  for (let i = 0; i < scores.length; i++) {
    if (!(scores[i] > threshold) || !accept(i)) continue;
    let place = top.length;
    while (place > 0 && scores[top[place - 1]] < scores[i]) place--;
    top.splice(place, 0, i);
    if (top.length > count) top.pop();
    if (top.length === count) threshold = scores[top[count - 1]];
  }
  return top;
}
