/** Does the work when its result is first asked for, and only once. It then lets go of all that the work needed. */
export function lazily<T>(work: (() => T) | undefined): () => T {
  let result: T;
  return () => {
    if (work) result = work();
    work = undefined;
    return result;
  };
}
