export { checkedConversion } from './checked-conversion.js';
export { checkedUpdate } from './checked-update.js';
export type { Medium, Written } from './read-back.js';
export { sharingWords } from './sharing.js';
export { runLater, runNow, type Steps } from './steps.js';
