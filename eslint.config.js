import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const PURE = ['tags', 'lore', 'activation', 'report', 'books'];
const INSPECTING = ['recording', 'history', 'rehearsal'];
const HOST = ['tavern', 'connection', 'scan', 'generation', 'unsaved', ...INSPECTING];
const PROXY = ['strip', 'relay', 'log'];

const folders = (names) => `(\\.\\./)+(${names.join('|')})/`;

/** Each room of `parent` may import the rooms before it. */
const rooms = (parent, names, shared) =>
  Object.fromEntries(
    names.map((name, index) => [`${parent}${name}/**`, [folders(names.slice(0, index)), ...shared(name)]]),
  );

/** What each part of src/ may import from outside itself, as regular expressions. */
const MAY_IMPORT = {
  'handshake/**': [],
  ...rooms('', PURE, () => []),
  ...rooms('host/', HOST, (name) => [
    folders(INSPECTING.includes(name) ? PURE : ['tags', 'lore', 'handshake']),
    '/script(s/|\\.js$)',
    'monkey-around$',
  ]),
  'ui/**': [
    folders([...PURE, 'host', 'wording', 'inspector']),
    '\\.\\./elements$',
    '(\\.\\./)+settings\\.html$',
  ],
  'proxy/*': [folders(['tags', 'handshake']), 'node:', '\\.\\./\\.\\./package\\.json$'],
  ...rooms('proxy/', PROXY, () => [
    folders(['tags', 'handshake']),
    'node:',
    '\\.\\./terminal$',
    '(eventsource-parser|(https?|socks)-proxy-agent)$',
  ]),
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
      globals: {
        st: false,
        listen: false,
        unheard: false,
        undos: false,
        ourWarnings: false,
        hostModule: false,
      },
    },
  },
  { files: ['*.ts'], extends: [typescript.configs.strict] },
);
