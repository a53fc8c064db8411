import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

function find(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync);
}

const CHROMIUM = find('GLOSSKIT_CHROMIUM', [
  'chromium',
  'google-chrome',
  'chromium-browser',
  'chrome.exe',
]);
export const FIREFOX = find('GLOSSKIT_FIREFOX', ['firefox-esr', 'firefox', 'firefox.exe']);

export function launchChromium() {
  if (!CHROMIUM)
    throw new Error(
      'Chromium is not on the PATH. Install it, or set GLOSSKIT_CHROMIUM to its path.',
    );
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/**
 * This channel drives an ordinary Firefox, through WebDriver BiDi. From version 1.65, Playwright
 * sends a command that Firefox ESR 153 lacks.
 */
export const launchFirefox = (downloadsPath) =>
  firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX, downloadsPath });
