/** Does the work when its result is first asked for, and only once. It then lets go of all that the work needed. */
export function lazily<T>(work: (() => T) | undefined): () => T {
  let result: T;
  return () => {
    if (work) result = work();
    work = undefined;
    return result;
  };
}

/** Does the work once for each object, and keeps the result for as long as that object lives. */
export function onceForEach<K extends object, T extends object | string>(work: (key: K) => T): (key: K) => T {
  const results = new WeakMap<K, T>();
  return (key) => {
    const result = results.get(key) ?? work(key);
    results.set(key, result);
    return result;
  };
}
