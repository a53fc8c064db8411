export { checkedConversion, checkedUpdate, type Medium, type Written } from './checked-write.js';
export { runLater, runNow, type Steps } from './steps.js';
