import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CACHE = path.join(ROOT, '.cache');

export const temporaryFolder = () => fs.mkdtempSync(path.join(os.tmpdir(), 'lorebook-wrapper-'));
export const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

export function writeFile(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Copies what SillyTavern loads of this extension. */
export function copyExtension(to) {
  for (const name of ['manifest.json', 'style.css', 'dist', 'src/locales']) {
    fs.cpSync(path.join(ROOT, name), path.join(to, name), { recursive: true });
  }
}
