import { formatGloss, formatSegmentation, GAP, type Sentence } from '@glosskit/igt-format';
import { escapeXml } from '@glosskit/igt-format/xml';
import { markSentence } from '../marking.js';
import { Tally } from '../tally.js';
import type { Place } from '../texts.js';
import { formatDismissal } from './dismissals.js';
import { FINDING_KINDS, type Finding } from './finding.js';

const STYLE = `
:root { color-scheme: light dark; }
body { font: 1rem/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin-bottom: 0.3rem; }
h2 { font-size: 1.05rem; margin: 0; }
p { margin: 0.4rem 0; }
ol { padding-inline-start: 2.5rem; }
ol > li { border-top: 1px solid #8885; padding: 1rem 0; break-inside: avoid; }
.example { font: 1.1rem/1.4 "Charis SIL", "Gentium Plus", "Noto Serif", Georgia, serif;
  background: #8881; border-radius: 0.4rem; padding: 0.6rem 0.9rem; margin: 0.6rem 0; }
.words { display: flex; flex-wrap: wrap; gap: 0.5em 1.1em; }
.words div { display: flex; flex-direction: column; align-items: flex-start; }
.words bdi:first-child { font-style: italic; }
mark { background: #f5b40066; color: inherit; border-bottom: 2px solid; print-color-adjust: exact; }
small, summary { opacity: 0.75; font-size: 0.9rem; }
code { user-select: all; }
`;

/** Noncharacters, which no text has. */
const BRACKETS = ['\uFDD0', '\uFDD1'] as const;

/** Users' text, set apart so that its direction does not affect what is around it. */
function own(text: string): string {
  const escaped = escapeXml(text)
    .replaceAll(BRACKETS[0], '<mark>')
    .replaceAll(BRACKETS[1], '</mark>');
  return `<bdi>${escaped}</bdi>`;
}

const placeOf = ({ file, line }: Place): string => own(line ? `${file}:${line}` : file);

function interlinear({ words, unalignedGloss, translation }: Sentence): string {
  const columns = words.map((word) => {
    const lines = [word.form, formatSegmentation(word.morphs), formatGloss(word)];
    return `<div>${lines.map((line) => (line === GAP ? '' : own(line))).join('')}</div>`;
  });
  const below = [unalignedGloss, translation && `‘${translation}’`];
  return `<div class="example" dir="auto"><div class="words">${columns.join('')}</div>${below
    .map((line) => (line ? `<p>${own(line)}</p>` : ''))
    .join('')}</div>`;
}

function item(finding: Finding): string {
  const { kind, replaces = 'gloss', suggestion, places, example } = finding;
  const change = suggestion ? `: ${own(finding[replaces] ?? '')} → ${own(suggestion)}` : '';
  const others = places.slice(1).map(placeOf);
  return [
    `<li><h2>${FINDING_KINDS[kind]}${change}</h2>`,
    `<p>${placeOf(finding)}</p>`,
    interlinear(markSentence(example, [finding], BRACKETS)),
    `<p>${escapeXml(finding.reason)}</p>`,
    others.length > 0
      ? `<details><summary>${others.length} more like it</summary>${others.join(', ')}</details>`
      : '',
    `<small>To dismiss: <code>${escapeXml(formatDismissal(finding).trim())}</code></small></li>\n`,
  ].join('\n');
}

/** The findings as one self-contained HTML page, with no script. */
export function findingsReport(findings: readonly Finding[]): string {
  const kinds = new Tally();
  for (const { kind } of findings) kinds.add(FINDING_KINDS[kind]);
  const title = `${findings.length || 'No'} likely slip${findings.length === 1 ? '' : 's'}`;
  const advice = `<p>${kinds
    .ranked()
    .map(([name, count]) => `${name}: ${count}`)
    .join(' · ')}</p>
<p>The likeliest come first. If one is no slip, copy its last line into your file of dismissals.</p>`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${title}</h1>
${findings.length > 0 ? advice : ''}
<ol>
${findings.map(item).join('')}</ol>
</body>
</html>
`;
}
