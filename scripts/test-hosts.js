// Runs the end-to-end tests on each version of SillyTavern that is named, or on all that we know.
import { spawnSync } from 'node:child_process';
import { SUPPORTED, TOO_OLD } from './sandbox/versions.js';

const named = process.argv.slice(2);
const results = (named.length ? named : [...SUPPORTED, TOO_OLD]).map((version) => {
  console.log(`\nSillyTavern ${version}`);
  const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project=e2e'], {
    env: { ...process.env, ST_VERSION: version },
    stdio: 'inherit',
  });
  return { version, passed: status === 0 };
});

for (const { version, passed } of results) console.log(`SillyTavern ${version}: ${passed ? 'ok' : 'FAILED'}`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
