import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'google-chrome', 'chromium-browser', 'chrome.exe'];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(
    existsSync,
  );
  if (found) return found;
  throw new Error('Chromium is not on the PATH. Install it, or set GLOSSKIT_CHROMIUM to its path.');
}

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.GLOSSKIT_CHROMIUM ?? findChromium(),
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
