// The computer's web worker. scripts/finish.sh appends this to the glue for src/bin/engine.rs.
/* global wasm_bindgen */
{
  /**
   * @type {((options: object) => Promise<unknown>) & {
   *   think(question: Uint8Array, seed: number): Uint32Array | undefined,
   *   study(query: Uint8Array): Uint8Array | undefined
   * }}
   */
  // @ts-expect-error The glue declares it.
  const engine = wasm_bindgen
  const loaded = engine({ module_or_path: location.href.replace(/js$/, 'wasm') })
  // It may fail before the first question, whose answer reports that.
  loaded.catch(() => {})

  // Answers with null if the wasm did not load, trapped or found no move.
  onmessage = (/** @type {MessageEvent<{ job: string, question: Uint8Array }>} */ { data: { job, question } }) =>
    loaded
      .then(() => (job === 'think' ? engine.think(question, Math.random() * 2 ** 32)?.[0] : engine.study(question)))
      .catch(() => null)
      .then((answer) => postMessage(answer ?? null))
}
