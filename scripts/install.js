// Installs the development dependencies, unless those of this lockfile are already there.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const STAMP = 'node_modules/.installed-lockfile';
const lockfile = fs.readFileSync('package-lock.json', 'utf8');

if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== lockfile) {
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (spawnSync(command, { shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
  fs.writeFileSync(STAMP, lockfile);
}
