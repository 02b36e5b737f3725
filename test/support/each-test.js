import { afterEach, beforeEach } from 'vitest';
import { expectNoWarnings, forgetConnections } from './session.js';

beforeEach(forgetConnections);

// A test that expects a warning takes a tab of its own.
afterEach(expectNoWarnings);
