import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each part of src/ may import from outside itself, as regular expressions. */
const MAY_IMPORT = {
  'tags/**': [],
  'handshake/**': [],
  'report/**': ['\\.\\./tags/'],
  'host/**': ['\\.\\./(tags|handshake|report)/', '/scripts/', 'monkey-around$'],
  'ui/**': ['\\.\\./(host|report|tags)/', '\\.\\./\\.\\./settings\\.html'],
  'proxy/**': ['\\.\\./(tags|handshake)/', 'node:', '\\.\\./\\.\\./package\\.json$'],
};

const forbid = (files, regex) => ({
  files: [`src/${files}`],
  rules: {
    'no-restricted-imports': ['error', { patterns: [{ regex, message: 'See docs/development.md#layout.' }] }],
  },
});

export default defineConfig(
  globalIgnores(['dist', '.cache']),
  js.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  Object.entries(MAY_IMPORT).map(([files, allowed]) =>
    forbid(files, `^(?!${['\\./', ...allowed].join('|')})`),
  ),
  forbid('index.ts', '^(?!\\./)|/proxy/'),
  {
    // Tests and scripts run in Node, and hand functions to SillyTavern's page.
    files: ['**/*.{js,mjs}'],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, SillyTavern: false, LorebookWrapper: false, $: false },
    },
  },
  {
    // test/support/tab.js puts these in the page.
    files: ['{test,bench}/**'],
    languageOptions: {
      globals: { st: false, listen: false, undos: false, ourWarnings: false, hostModule: false },
    },
  },
  { files: ['*.ts'], extends: [typescript.configs.strict] },
);
