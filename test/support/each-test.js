import { afterEach } from 'vitest';
import { expectNoWarnings } from './session.js';

// A test that expects a warning takes a tab of its own.
afterEach(expectNoWarnings);
