import type { Names } from '../../handshake/names';
import type { Outcome } from '../relay/forward';
import type { Reply } from '../reply/reply-reader';

/** A request and what came of it. */
export interface Exchange extends Outcome {
  /** The path of its files, less their endings. */
  stem: string;
  time: number;
  milliseconds: number;
  method: string;
  path: string;
  segment: string;
  names: Names;
  /** From `ST_METADATA`. */
  operation: string | undefined;
  body: Uint8Array<ArrayBuffer>;
  /** The body went on with whatever tags it held. */
  tagsKept: boolean;
  reply: Reply;
  /** Never written: they are here to be blotted out. */
  secrets: string[];
}
