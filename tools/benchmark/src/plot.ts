export interface Series {
  name: string;
  points: [x: number, y: number][];
  isDashed?: boolean;
}

export interface Axis {
  label: string;
  /** The first and last are the axis's ends. */
  ticks: number[];
  isLogarithmic?: boolean;
}

const [WIDTH, HEIGHT] = [640, 380];
const BOX = { left: 60, right: 620, top: 50, bottom: 325 };
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#555555'];

function scaleOf(
  { ticks, isLogarithmic }: Axis,
  from: number,
  to: number,
): (value: number) => number {
  const warp = isLogarithmic
    ? (value: number) => Math.log(value + (ticks[0] === 0 ? ticks[1] / 2 : 0))
    : Number;
  const [low, high] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
  return (value) => Math.round(from + ((warp(value) - low) / (high - low)) * (to - from));
}

/** A line chart as SVG. */
export function linePlot(xAxis: Axis, yAxis: Axis, series: readonly Series[]): string {
  const x = scaleOf(xAxis, BOX.left, BOX.right);
  const y = scaleOf(yAxis, BOX.bottom, BOX.top);
  const text = (left: number, top: number, content: string | number, anchor = 'middle'): string =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${content}</text>`;
  const lines = series.flatMap(({ name, points, isDashed }, i) => {
    const stroke = `stroke="${COLOURS[i]}" stroke-width="2.5"${isDashed ? ' stroke-dasharray="6 4"' : ''}`;
    const path = points.map((point) => `${x(point[0])},${y(point[1])}`).join(' ');
    const left = BOX.left + (i * (BOX.right - BOX.left)) / series.length;
    return [
      `<polyline points="${path}" fill="none" ${stroke}/>`,
      `<path d="M${left} 22h24" ${stroke}/>`,
      text(left + 30, 26, name, 'start'),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...xAxis.ticks.map((tick) => text(x(tick), BOX.bottom + 18, tick)),
    ...yAxis.ticks.map((tick) => text(BOX.left - 8, y(tick) + 4, tick, 'end')),
    ...yAxis.ticks.map((tick) => `<path d="M${BOX.left} ${y(tick)}H${BOX.right}" stroke="#ddd"/>`),
    text((BOX.left + BOX.right) / 2, HEIGHT - 14, xAxis.label),
    `<g transform="rotate(-90)">${text(-(BOX.top + BOX.bottom) / 2, 18, yAxis.label)}</g>`,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
