// Registers src/ui/service-worker.js.
{
  /** A language that came before the worker did is asked for again, for the worker to keep. */
  const refetchLanguages = () => {
    for (const { name } of performance.getEntriesByType('resource')) {
      if (/-[0-9a-f]{16}\.json$/.test(name)) fetch(name).catch(() => {})
    }
  }

  addEventListener('noughts-settled', () => {
    // There is none on plain http, and a private window may refuse. The page works as well without.
    navigator.serviceWorker?.addEventListener('controllerchange', refetchLanguages)
    navigator.serviceWorker?.register('service-worker.js').catch(() => {})
  })
}
