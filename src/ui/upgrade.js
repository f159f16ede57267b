// Finds out whether the server has another page than this one, and goes to it.

/**
 * Compares this page with the one at `url`, by the `meta` elements whose names begin with `name`.
 * Another site's page has none.
 * @param {string} url
 * @param {string} name
 * @param {RequestRedirect} redirect
 */
async function noughtsLatest(url, name, redirect) {
  /** @param {Document} page */
  const factsOf = (page) => Array.from(page.querySelectorAll(`meta[name^=${name}]`), (it) => it.getAttribute('content')).join()
  const response = await fetch(url, { cache: 'no-cache', redirect })
  const facts = factsOf(new DOMParser().parseFromString(await response.text(), 'text/html'))
  return { response, isOurs: facts !== '', isSame: facts === factsOf(document) }
}

/**
 * For when a file of this build cannot be fetched. An upgrade may have taken it away, or the page's
 * address may lack its last slash, so that the file was looked for in the wrong place.
 *
 * @returns {Promise<boolean>} Whether it was one of those, and a page that works is on its way.
 */
// eslint-disable-next-line no-unused-vars
async function noughtsRenew() {
  const url = location.origin + location.pathname.replace(/(\/|\.html)?$/, (end) => end || '/')
  const latest = await noughtsLatest(url, 'noughts-build', 'follow').catch(() => undefined)
  // A sign-in page or an error is no page of ours.
  if (!latest?.isOurs) return false
  const found = latest.response.url
  if (new URL(found).pathname !== location.pathname) location.replace(found + location.search + location.hash)
  else if (!latest.isSame) location.reload()
  else return false
  return true
}

// The service worker may have kept this page.
if (navigator.serviceWorker?.controller) {
  const opened = location.href
  const started = new Promise((resolve) => addEventListener('noughts-settled', resolve))
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'))
  /** Never twice running, and not once the player has done anything. */
  let mayReload = navigation?.type !== 'reload'
  for (const type of ['click', 'keydown', 'hashchange', 'popstate']) addEventListener(type, () => (mayReload = false), true)

  /** @param {Awaited<ReturnType<typeof noughtsLatest>>} latest */
  const catchUp = (latest) => {
    if (latest.response.status >= 500 || latest.isSame) return
    if (mayReload) {
      // The link may carry something that only the newer page can read.
      history.replaceState(history.state, '', opened)
      location.reload()
    } else if (latest.isOurs) {
      started.then(() => dispatchEvent(new Event('noughts-outdated')))
    }
  }
  // The server fills some in, and those can change within a build.
  noughtsLatest('.', 'noughts-', 'manual').then(catchUp, () => {})
}
