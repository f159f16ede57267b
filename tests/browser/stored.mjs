// What a browser has stored, read and written from outside the page's own code.

/** Everything, by where it is kept. The page must be at the site's address. */
export function storedBy(page) {
  return page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
    const sorted = (entries) => Object.fromEntries(entries.sort())
    const archive = []
    if ((await indexedDB.databases()).length) {
      const database = await answer(indexedDB.open('noughts'))
      const store = database.transaction('archive').objectStore('archive')
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer))
      archive.push(...keys.map((key, index) => [key, values[index]]))
      database.close()
    }
    return { local: sorted(Object.entries(localStorage)), tab: sorted(Object.entries(sessionStorage)), archive: sorted(archive) }
  })
}

export { plant } from './plant.mjs'
