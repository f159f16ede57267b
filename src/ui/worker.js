// The computer's web worker. scripts/finish.sh appends this to the glue for src/bin/engine.rs.
/* global wasm_bindgen */
{
  /** @type {((options: object) => Promise<unknown>) & { think(question: Uint8Array, seed: number): Uint32Array | undefined }} */
  // @ts-expect-error The glue declares it.
  const engine = wasm_bindgen
  const loaded = engine({ module_or_path: location.href.replace(/js$/, 'wasm') })
  // It may fail before the first question, whose answer reports that.
  loaded.catch(() => {})

  // Answers with a cell, or with null if the wasm did not load, trapped or found no move.
  onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data }) =>
    loaded
      .then(() => engine.think(data, Math.random() * 2 ** 32)?.[0] ?? null)
      .catch(() => null)
      .then((cell) => postMessage(cell))
}
