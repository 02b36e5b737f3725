import fs from 'node:fs';
import os from 'node:os';
import { defineConfig } from 'vitest/config';
import { hostIsAtLeast, SUPPORTED } from './scripts/sandbox/versions.js';

const TOO_OLD_TEST = 'test/e2e/too-old.test.js';
const supported: boolean = hostIsAtLeast(SUPPORTED[0]);
const WORKERS: number = Math.min(os.availableParallelism(), 4);

export default defineConfig({
  test: {
    maxWorkers: WORKERS,
    projects: [
      {
        plugins: [
          {
            name: 'bundle-externals',
            enforce: 'pre',
            // As in esbuild.config.mjs, HTML is text. SillyTavern's modules are empty outside it.
            resolveId: (id) => (/^\/script(s\/|\.js$)/.test(id) ? '\0sillytavern' : null),
            load(id) {
              if (id === '\0sillytavern') return 'export {}';
              return id.endsWith('.html')
                ? `export default ${JSON.stringify(fs.readFileSync(id, 'utf8'))}`
                : null;
            },
          },
        ],
        test: { name: 'unit', include: ['test/unit/**/*.test.js'] },
      },
      { test: { name: 'proxy', include: ['test/proxy/*.test.js'], testTimeout: 60_000 } },
      {
        test: {
          name: 'e2e',
          include: [supported ? 'test/e2e/**/*.test.js' : TOO_OLD_TEST],
          exclude: supported ? [TOO_OLD_TEST] : [],
          globalSetup: 'test/support/global-setup.js',
          setupFiles: 'test/support/each-test.js',
          // Each worker has one server and one browser tab, which serve its files in turn.
          maxWorkers: supported ? WORKERS : 1,
          isolate: false,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
