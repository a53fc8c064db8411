/** Okabe and Ito's colours, each with an underline and a hatching, so that colour is never alone. */
const LOOKS = [
  { colour: '#0072b2', line: 'solid', hatch: '' },
  { colour: '#e69f00', line: 'double', hatch: '45deg' },
  { colour: '#009e73', line: 'dashed', hatch: '90deg' },
  { colour: '#cc79a7', line: 'dotted', hatch: '135deg' },
  { colour: '#56b4e9', line: 'solid', hatch: '0deg' },
  { colour: '#d55e00', line: 'double', hatch: '20deg' },
];

/** The class that gives the corpus's language at this place its look. */
export const lookOf = (place: number): string => `l${place % LOOKS.length}`;

const lookRules = LOOKS.map(({ colour, line, hatch }, at) => {
  const stripes = hatch && `repeating-linear-gradient(${hatch}, #0007 0 1.5px, #0000 1.5px 5px),`;
  return `.l${at}{--colour:${colour};--tint:${colour}26;--line:${line === 'double' ? 4 : 2}px ${line};--fill:${stripes}${colour}}`;
});

export const STYLE = `
${lookRules.join('\n')}
*{box-sizing:border-box;print-color-adjust:exact;-webkit-print-color-adjust:exact}
body{font:16px/1.5 system-ui,sans-serif;color:#1b1b1b;background:#fff;max-width:66rem;margin:2rem auto;padding:0 1rem}
h1{margin-bottom:.2rem}h2{margin-top:2.4rem;border-bottom:1px solid #ccc}h3{font-size:1rem;margin:1.2rem 0 .4rem;overflow-wrap:anywhere}
.note,small{color:#555}
.scroll{overflow-x:auto}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.2rem .7rem;text-align:right;border-bottom:1px solid #e2e2e2}
tr>:first-child{text-align:left;padding-left:0}
.panels{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(20rem,100%),1fr));gap:0 2.5rem}
.lists{grid-template-columns:repeat(auto-fit,minmax(min(17rem,100%),1fr))}
.rows{display:grid;grid-template-columns:7rem 1fr auto;gap:.3rem .6rem;align-items:center;font-size:.9rem}
.name{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.value{min-width:3rem;text-align:right;font-variant-numeric:tabular-nums}
.track{position:relative;height:1.1rem;background:#f0f0f0}
.track i{position:absolute;top:0;bottom:0;min-width:1px;background:var(--fill,#555)}
.signed::after{content:"";position:absolute;left:50%;top:-2px;bottom:-2px;border-left:1px solid #000}
.axis{display:flex;justify-content:space-between;font-size:.75rem;color:#555}
.key{display:flex;flex-wrap:wrap;gap:.4rem 1.4rem;padding:0;list-style:none}
.key i{display:inline-block;width:1.6rem;height:1rem;vertical-align:-.15rem;background:var(--fill)}
.sentence{display:grid;grid-template-columns:7rem 1fr;gap:.6rem;margin:0;padding:.25rem 0;line-height:1.9;content-visibility:auto;contain-intrinsic-size:auto 2.4rem}
.sentence>span{min-width:0;overflow-wrap:anywhere}
.run{background:var(--tint);border-bottom:var(--line) var(--colour)}
.mixed{border:1px solid #555;border-radius:.3rem;padding:0 .15rem}
[data-label]::before{content:attr(data-label);font-size:.62em;font-weight:700;font-style:normal;vertical-align:.6em;margin:0 .2em 0 .1em;color:#444}
.doubt{font-style:italic}
.doubt::after{content:"?";font-size:.65em;font-weight:700;font-style:normal;vertical-align:.5em;color:#fff;background:#a00;border-radius:1em;padding:0 .35em;margin-left:.15em}
@media (max-width:36rem){.sentence{grid-template-columns:1fr;gap:0}.rows{grid-template-columns:4.5rem 1fr auto}}
`;
