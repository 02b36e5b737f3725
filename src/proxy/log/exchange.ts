import type { Names } from '../../handshake/names';
import type { Outcome } from '../relay/forward';

/** A request and what came of it. */
export interface Exchange extends Outcome {
  time: number;
  /** Counts the requests of this run. */
  number: number;
  milliseconds: number;
  method: string;
  path: string;
  segment: string;
  names: Names;
  body: Uint8Array<ArrayBuffer>;
  keepTags: boolean;
  /** Never written: they are here to be blotted out. */
  secrets: string[];
}
