// Every reader now runs in a browser too, so these are the main entry's own.
export { openDictionary, readCsv, readDictionary } from '../index.js';
