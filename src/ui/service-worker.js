// Keeps a whole build, so that the page opens at once, and with no network. A reload asks the network
// first, and so brings a new build. scripts/finish.sh fills in the blanks.
/// <reference lib="webworker" />
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self))

  const BUILD = '{build}'
  const HOME = worker.registration.scope
  const FILES = '{files}'.split(' ').map((name) => new URL(name, HOME).href)
  /** Other copies of the site may share this origin, under other paths. */
  const PREFIX = `noughts ${HOME} `
  const CACHE = PREFIX + BUILD
  /** How long the network has, in a reload, before the kept page stands in. */
  const PATIENCE_MS = 3000
  /** The same once the server is known to have another page, and so to lack whatever is not kept of this one. */
  const PATIENCE_WHEN_REPLACED_MS = 30000
  let isReplaced = false
  /** Our server varies its answers only in encoding and in what suits this same browser. */
  const ANY_VARIANT = { ignoreVary: true }

  /** @param {string} url */
  const isHashed = (url) => /^[\w-]+-[0-9a-f]{12,16}(_bg)?\.(css|js|json|wasm)$/.test(url.replace(HOME, ''))

  /** @param {string} url */
  const languageOf = (url) => url.match(/([^/]+)-\w+\.json$/)?.[1]

  /** Their caches' names, oldest first. */
  const builds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX))

  /**
   * A copy of the page, if it is this build's. The copy has no address, as a link may hold a secret.
   * @param {Response} response
   */
  const ownPage = async (response) => {
    const html = await response.text()
    return response.ok && html.includes(BUILD) ? new Response(html, { headers: response.headers }) : undefined
  }

  /** Every file but the languages that this browser has never asked for, and a group's, which need a network. */
  const wantedFiles = async () => {
    const held = await Promise.all((await builds()).map(async (name) => (await caches.open(name)).keys()))
    const languages = held.flat().map(({ url }) => languageOf(url))
    return FILES.filter((url) => (languageOf(url) ? languages.includes(languageOf(url)) : !/^(groups|workbook)-/.test(url.replace(HOME, ''))))
  }

  /** Stores all of the build or none of it. After a failure, the next visit tries again. */
  const install = async () => {
    const page = await ownPage(await fetch(HOME, { cache: 'no-cache' }))
    if (!page) throw new Error('the server has another build')
    const files = await wantedFiles()
    // A build that is deployed a second time must count as the newest.
    await caches.delete(CACHE)
    try {
      const cache = await caches.open(CACHE)
      await cache.addAll(files)
      // Last, as it shows that the build is whole.
      await cache.put(HOME, page)
    } catch (error) {
      await caches.delete(CACHE)
      throw error
    }
    await worker.skipWaiting()
  }

  /** The last whole build before this one stays, for pages that are still open. A later one may be installing. */
  const activate = async () => {
    const names = await builds()
    let isFound = false
    for (const cacheName of names.slice(0, names.indexOf(CACHE)).reverse()) {
      if (!isFound && (await caches.match(HOME, { ...ANY_VARIANT, cacheName }))) isFound = true
      else await caches.delete(cacheName)
    }
    await worker.clients.claim()
  }

  /**
   * @param {string} url
   * @param {Response | undefined} response
   */
  const keep = async (url, response) => {
    if (response?.ok && (await caches.has(CACHE))) await (await caches.open(CACHE)).put(url, response)
  }

  /** @param {string} url */
  const kept = (url) => caches.match(url, { ...ANY_VARIANT, cacheName: CACHE }).catch(() => undefined)

  /** @param {Response} response The server's page, however late it came. */
  const learnFrom = async (response) => {
    const page = await ownPage(response)
    if (response.status < 500) isReplaced = !page
    // The server writes its settings into the page, and those can change within a build.
    await keep(HOME, page)
  }

  /** @param {FetchEvent} event */
  const fetchPage = (event) => {
    const fresh = fetch(event.request)
    event.waitUntil(fresh.then((response) => learnFrom(response.clone())).catch(() => {}))
    return fresh
  }

  /** A page that is served from here asks the server by itself: see upgrade.js. @param {FetchEvent} event */
  const servePage = async (event) => {
    const isReload = ['no-cache', 'reload'].includes(event.request.cache)
    const held = isReload || isReplaced ? undefined : await kept(HOME)
    if (held) return held
    const fresh = fetchPage(event)
    /** @type {Promise<undefined>} */
    const late = new Promise((resolve) => setTimeout(resolve, isReplaced ? PATIENCE_WHEN_REPLACED_MS : PATIENCE_MS))
    const response = await Promise.race([fresh.catch(() => undefined), late])
    return response && response.status < 500 ? response : ((await kept(HOME)) ?? fresh)
  }

  /** @param {FetchEvent} event */
  const serveFile = async (event) => {
    const { url } = event.request
    const held = (await kept(url)) ?? (await caches.match(url, ANY_VARIANT).catch(() => undefined))
    if (held) return held
    const response = await fetch(event.request)
    if (FILES.includes(url)) event.waitUntil(keep(url, response.clone()))
    return response
  }

  worker.addEventListener('install', (event) => event.waitUntil(install()))
  worker.addEventListener('activate', (event) => event.waitUntil(activate()))
  // Its tag is the address of the page that showed it.
  worker.addEventListener('notificationclick', (event) => {
    const { tag } = event.notification
    event.notification.close()
    const pages = worker.clients.matchAll({ type: 'window' })
    const open = pages.then((all) => all.find(({ url }) => url === tag) ?? all.find(({ visibilityState }) => visibilityState === 'hidden'))
    event.waitUntil(open.then((page) => page?.focus() ?? worker.clients.openWindow(tag)))
  })
  worker.addEventListener('fetch', (event) => {
    const { method, mode, url } = event.request
    if (method !== 'GET') return
    if (mode !== 'navigate') {
      if (FILES.includes(url) || isHashed(url)) event.respondWith(serveFile(event))
      else if (url === HOME) event.respondWith(fetchPage(event))
    } else if (url.replace(/(index\.html)?([?#].*)?$/, '') === HOME) {
      event.respondWith(servePage(event))
    }
  })
}
