/** Does the work when its result is first asked for, and only once. */
export function lazily<T>(work: () => T): () => T {
  let done: { result: T } | undefined;
  return () => (done ??= { result: work() }).result;
}
