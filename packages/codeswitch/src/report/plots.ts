import { escapeXml as escaped } from '@glosskit/igt-format/xml';
import { sum } from '../features/feature.js';
import type { CorpusStats, Stats } from '../stats/index.js';
import { namedStats } from '../stats/table.js';
import { lookOf } from './style.js';

/** A part of a track, from `from` to `to` of its width. */
export function bar(from: number, to: number, look = '', title = ''): string {
  const percent = (share: number): string => `${Number((100 * share).toFixed(2))}%`;
  const more = (look && ` class="${look}"`) + (title && ` title="${escaped(title)}"`);
  return `<i${more} style="left:${percent(from)};width:${percent(to - from)}"></i>`;
}

export function trackRow(name: string, bars: string, value: string, kind = ''): string {
  const label = `<span class="name" dir="auto" title="${escaped(name)}">${escaped(name)}</span>`;
  return `${label}<span class="track ${kind}">${bars}</span><span class="value">${escaped(value)}</span>`;
}

export function plot(title: string, rows: readonly string[], ends: readonly string[]): string {
  const axis = `<span></span><span class="axis">${ends.map((end) => `<span>${end}</span>`).join('')}</span>`;
  return `<section><h3>${escaped(title)}</h3><div class="rows">${rows.join('\n')}${axis}</div></section>`;
}

function sharesPlot(groups: readonly [string, Stats][], languages: readonly string[]): string {
  const rows = groups.map(([name, stats]) => {
    const counts = languages.map((language) => stats.languages[language]);
    const total = sum(counts);
    const bars = counts.map((count, at) => {
      const before = sum(counts.slice(0, at));
      return count === 0
        ? ''
        : bar(before / total, (before + count) / total, lookOf(at), `${languages[at]}: ${count}`);
    });
    return trackRow(name, bars.join(''), String(total));
  });
  return plot('Tokens by language', rows, ['0%', '100%']);
}

/** The least of a few round numbers that is not below any value. */
function axisEnd(values: readonly number[], most: number): number {
  const highest = values.reduce((a, b) => Math.max(a, b), 0);
  return most * ([0.1, 0.2, 0.5].find((share) => share * most >= highest) ?? 1);
}

/** The languages' shares and each index, with a bar for each group. */
export function indexPlots(stats: CorpusStats, languages: readonly string[]): string {
  const groups = namedStats(stats);
  function indexPlot(
    title: string,
    key: 'mIndex' | 'iIndex' | 'cmi',
    most: number,
    digits: number,
  ): string {
    const end = axisEnd(
      groups.map(([, own]) => own[key]),
      most,
    );
    const rows = groups.map(([name, own]) =>
      trackRow(name, own[key] > 0 ? bar(0, own[key] / end) : '', own[key].toFixed(digits)),
    );
    return plot(title, rows, ['0', String(end)]);
  }
  const bursts = groups.map(([name, { burstiness }]) => {
    if (burstiness === null) return trackRow(name, '', '–', 'signed');
    const ends = [0.5, 0.5 + burstiness / 2];
    return trackRow(
      name,
      bar(Math.min(...ends), Math.max(...ends)),
      burstiness.toFixed(2),
      'signed',
    );
  });
  return [
    sharesPlot(groups, languages),
    indexPlot('M-index: how evenly the languages are used', 'mIndex', 1, 2),
    indexPlot('I-index: how often the language changes', 'iIndex', 1, 2),
    indexPlot('CMI: how mixed a sentence is', 'cmi', 100, 1),
    plot('Burstiness: how unevenly switches are spaced', bursts, [
      '−1, regular',
      '0',
      'in bursts, 1',
    ]),
  ].join('\n');
}
