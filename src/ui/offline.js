// Registers src/ui/service-worker.js, and finds out whether a page that it kept is out of date.
{
  /** A language that came before the worker did is asked for again, for the worker to keep. */
  const refetchLanguages = () => {
    for (const { name } of performance.getEntriesByType('resource')) {
      if (/-[0-9a-f]{16}\.json$/.test(name)) fetch(name).catch(() => {})
    }
  }

  /** The build, and what the server has filled in. @param {Document} page */
  const factsOf = (page) => Array.from(page.querySelectorAll('meta[name^=noughts-]'), (it) => it.getAttribute('content')).join()

  const [opened, facts] = [location.href, factsOf(document)]
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'))
  /** Never twice running, and not under someone's finger. */
  let mayReload = navigation?.type !== 'reload'
  for (const type of ['click', 'keydown']) addEventListener(type, () => (mayReload = false), true)

  const started = new Promise((resolve) => addEventListener('noughts-settled', resolve))

  const catchUp = async () => {
    const response = await fetch('.', { cache: 'no-cache' })
    const latest = factsOf(new DOMParser().parseFromString(await response.text(), 'text/html'))
    // A sign-in page or an error has none.
    if (!latest || latest === facts) return
    if (!mayReload) return void started.then(() => dispatchEvent(new Event('noughts-outdated')))
    // The link may carry something that only the newer page can read.
    history.replaceState(history.state, '', opened)
    location.reload()
  }

  if (navigator.serviceWorker?.controller) catchUp().catch(() => {})

  started.then(() => {
    // There is none on plain http, and a private window may refuse. The page works as well without.
    navigator.serviceWorker?.addEventListener('controllerchange', refetchLanguages)
    navigator.serviceWorker?.register('service-worker.js').catch(() => {})
  })
}
