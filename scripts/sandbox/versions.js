export const SUPPORTED = ['1.16.0', '1.17.0', '1.18.0', '1.19.0'];
/** The last release without WORLDINFO_SCAN_DONE. There is no 1.15 on npm. */
export const TOO_OLD = '1.14.0';

/** The SillyTavern that the tests, the benchmark and the demo run. */
export const VERSION = process.env.ST_VERSION || SUPPORTED.at(-1);

/** A name such as "latest" counts as new enough. */
export const hostIsAtLeast = (version) => VERSION.localeCompare(version, 'en', { numeric: true }) >= 0;
