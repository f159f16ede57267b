/**
 * Writes values over whatever a browser has stored. The page must be at the site's address.
 * @param {{ evaluate(run: (json: string) => Promise<void>, json: string): Promise<void> }} page
 * @param {Partial<Record<'local' | 'tab' | 'archive', Record<string, string>>>} values
 */
export function plant(page, values) {
  // As one string, since Playwright is slow to pass thousands of values.
  return page.evaluate(async (json) => {
    const { local = {}, tab = {}, archive } = JSON.parse(json)
    Object.assign(localStorage, local)
    Object.assign(sessionStorage, tab)
    if (!archive || !Object.keys(archive).length) return
    const opening = indexedDB.open('noughts')
    opening.onupgradeneeded = () => opening.result.createObjectStore('archive')
    await new Promise((resolve) => (opening.onsuccess = resolve))
    const transaction = opening.result.transaction('archive', 'readwrite')
    for (const [key, value] of Object.entries(archive)) transaction.objectStore('archive').put(value, key)
    await new Promise((resolve) => (transaction.oncomplete = resolve))
    opening.result.close()
  }, JSON.stringify(values))
}
