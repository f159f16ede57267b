// Chooses a language, and fetches its phrases while the wasm downloads. English fetches nothing.
// docs/languages.md says how to add one.
/* global noughtsRenew */
{
  /** The code of each language, and its own name for itself. All but English have a file. */
  const LANGUAGES = [
    ['en', 'English'],
    ['es', 'Español'],
    ['pt', 'Português (Brasil)'],
    ['fr', 'Français'],
    ['de', 'Deutsch'],
    ['ar', 'العربية'],
    ['hi', 'हिन्दी'],
    ['zh', '简体中文'],
  ]
  /** Where a language has other forms, which this is. @type {Record<string, string | undefined>} */
  const VARIETIES = { pt: 'pt-BR', zh: 'zh-Hans' }
  const RIGHT_TO_LEFT = ['ar']
  const STORED = 'noughts:language'
  /** After this long the page starts in English, and changes when the phrases come. */
  const PATIENCE_MS = 3000

  /** @typedef {Record<string, string | Record<string, string> | undefined>} Phrases By their English. */

  /** @type {{ phrases: Phrases, plurals: Intl.PluralRules } | undefined} */
  let current
  let wanted = 'en'
  const root = document.documentElement

  /** @param {string} tag */
  const codeOf = (tag) => tag.toLowerCase().split('-')[0]

  /**
   * @param {string} english
   * @param {number} count
   */
  const noughtsTranslate = (english, count) => {
    const found = current?.phrases[english]
    const form = current && found instanceof Object ? found[current.plurals.select(count)] ?? found.other : found
    return typeof form === 'string' ? form : undefined
  }

  /** The words in index.html, which are there before the wasm and if it never comes. */
  const translatePlaceholder = () => {
    for (const element of document.querySelectorAll('.placeholder :is(h2, p, button)')) {
      const text = noughtsTranslate(element.textContent, 0)
      if (text) element.textContent = text
    }
  }

  /**
   * @param {string} code
   * @returns {Promise<Phrases>}
   */
  const fetchPhrases = (code) => {
    const build = document.querySelector('meta[name=noughts-build]')?.getAttribute('content')
    return code === 'en' ? Promise.resolve({}) : fetch(`${code}-${build}.json`).then((response) => response.json())
  }

  /**
   * Never rejects: if the phrases do not come, the language stays as it was.
   * @param {string} code
   */
  const adopt = (code) => {
    wanted = code
    /** @param {Phrases} phrases */
    const use = (phrases) => {
      if (wanted !== code) return
      current = { phrases: Object(phrases), plurals: new Intl.PluralRules(code) }
      root.lang = VARIETIES[code] ?? code
      root.dir = RIGHT_TO_LEFT.includes(code) ? 'rtl' : 'ltr'
      translatePlaceholder()
      dispatchEvent(new Event('noughts-language'))
    }
    return fetchPhrases(code).then(use).catch(console.warn)
  }

  const recall = () => {
    try {
      return localStorage.getItem(STORED) ?? ''
    } catch {
      return ''
    }
  }

  const remember = () => {
    try {
      localStorage.setItem(STORED, wanted)
    } catch {
      // The choice lasts until the page is closed.
    }
  }

  /** @param {HTMLSelectElement} select */
  const noughtsOfferLanguages = (select) => {
    for (const language of LANGUAGES) select.add(Object.assign(new Option(language[1], language[0]), { lang: VARIETIES[language[0]] ?? language[0] }))
    const show = () => (select.value = codeOf(root.lang))
    show()
    addEventListener('noughts-language', show)
    select.addEventListener('change', async () => {
      const code = select.value
      dispatchEvent(new Event('noughts-language-coming'))
      await adopt(code)
      if (code !== wanted) return
      show()
      // If an upgrade has taken the phrases away, the next page starts in their language.
      if (codeOf(root.lang) === wanted || (await noughtsRenew())) remember()
      else dispatchEvent(new Event('noughts-language-failed'))
    })
  }

  const preferred = [recall()].concat(navigator.languages).map(codeOf)
  const first = preferred.find((code) => LANGUAGES.some((language) => language[0] === code)) ?? 'en'
  const noughtsLanguage = new Promise((resolve) => {
    adopt(first).then(resolve)
    setTimeout(resolve, PATIENCE_MS)
  })
  addEventListener('DOMContentLoaded', translatePlaceholder)
  Object.assign(window, { noughtsLanguage, noughtsTranslate, noughtsOfferLanguages })
}
