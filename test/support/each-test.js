import { afterEach, beforeEach } from 'vitest';
import { expectNoWarnings, forgetConnections, renewAfterFailure } from './session.js';

beforeEach(renewAfterFailure);
beforeEach(forgetConnections);

// A test that expects a warning takes a tab of its own.
afterEach(expectNoWarnings);
