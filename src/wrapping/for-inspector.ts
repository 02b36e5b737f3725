// All that the inspector may hear of wrapping. It only listens, and nothing that it throws reaches a request.

// Each scan: its passes, and its end.
export { passDecided, passSettled, scanFinished, type FinishedScan, type ScanKey } from './scan/scans';
export { currentTrouble } from './scan/health';

// Each generation: its lore is stored, its prompt is built, and its request leaves and ends.
export { loreStored, promptBuilt } from './generation/generations';
export { requestEnded, requestLeft } from './generation/departures';
export { replyContinued, takeContinues } from './generation/continues';
export type { Generation } from './generation/tracker';
export type { Departure } from './connection/exit';

// The stored prompts, without their tags.
export { peekAtStoredPrompts, type PeekedPrompt } from './unsaved/stored-prompts';
