// Registers src/ui/service-worker.js, and finds out whether a page that it kept is out of date.
{
  /** How long a group waits to hear that. */
  const PATIENCE_MS = 3000
  const started = new Promise((resolve) => addEventListener('noughts-settled', resolve))

  /** A language that came before the worker did is asked for again, for the worker to keep. */
  const refetchLanguages = () => {
    for (const { name } of performance.getEntriesByType('resource')) {
      if (/-[0-9a-f]{16}\.json$/.test(name)) fetch(name).catch(() => {})
    }
  }

  started.then(() => {
    // There is none on plain http, and a private window may refuse. The page works as well without.
    navigator.serviceWorker?.addEventListener('controllerchange', refetchLanguages)
    navigator.serviceWorker?.register('service-worker.js').catch(() => {})
  })

  /** The build, and what the server has filled in. Another site's page has none. @param {Document} page */
  const factsOf = (page) => Array.from(page.querySelectorAll('meta[name^=noughts-]'), (it) => it.getAttribute('content')).join()

  const [opened, facts] = [location.href, factsOf(document)]
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'))
  /** Never twice running, and not once the player has done anything. */
  let mayReload = navigation?.type !== 'reload'
  for (const type of ['click', 'keydown', 'hashchange', 'popstate']) addEventListener(type, () => (mayReload = false), true)

  /** @returns {Promise<boolean>} Whether this page is to stay. */
  const catchUp = async () => {
    const response = await fetch('.', { cache: 'no-cache', redirect: 'manual' })
    const latest = factsOf(new DOMParser().parseFromString(await response.text(), 'text/html'))
    if (response.status >= 500 || latest === facts) return true
    if (mayReload) {
      // The link may carry something that only the newer page can read.
      history.replaceState(history.state, '', opened)
      location.reload()
    } else if (latest) {
      started.then(() => dispatchEvent(new Event('noughts-outdated')))
    }
    return !mayReload
  }

  const stays = navigator.serviceWorker?.controller && catchUp().catch(() => true)

  /** For a page that must not be reloaded once it has begun. Resolves when it is sure not to be. */
  const noughtsHold = () =>
    new Promise((resolve) => {
      if (!stays || !mayReload) return resolve(undefined)
      const timer = setTimeout(() => resolve((mayReload = false)), PATIENCE_MS)
      stays.then((isStaying) => (isStaying ? resolve(undefined) : clearTimeout(timer)))
    })
  Object.assign(window, { noughtsHold })
}
