/** The worker's bundle, which build.js puts into the page. */
declare const WORKER_SOURCE: string;

declare module '*.css';

declare module '*.txt' {
  const text: string;
  export default text;
}
