// The built page against the oldest browser that it is for, iOS 15.4, by compatibility tables.

import assert from 'node:assert/strict'
import test from 'node:test'
import DoIUse from 'doiuse/lib/DoIUse.js'
import { Linter } from 'eslint'
import postcss from 'postcss'
import loadWabt from 'wabt'
import { startServer } from './harness.mjs'

async function fetchPage(t) {
  const { url } = await startServer(t)
  const html = await (await fetch(url)).text()
  const inline = (tag) => [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs'))].map(([, code]) => code)
  const worker = await (await fetch(`${url}service-worker.js`)).text()
  /** The page's own, the engine's, WebRTC's, the study's, the workbook's and those for groups. */
  const files = (ending, count = 6) => {
    const names = worker.match(new RegExp(`(noughts|engine|groups|mesh|study|workbook)-\\w+\\.${ending}\\b`, 'g'))
    assert.equal(names.length, count)
    return Promise.all(names.map(async (name) => Buffer.from(await (await fetch(url + name)).arrayBuffer())))
  }
  return { inline, worker, files }
}

test('the stylesheet uses nothing that iOS 15.4 lacks', async (t) => {
  const { inline, files } = await fetchPage(t)
  const css = [...inline('style'), ...(await files('css', 2))].join('')
  assert.match(css, /@media \(max-width:/)
  const missing = new Set()
  const onFeatureUsage = ({ feature, featureData }) => featureData.missing && missing.add(feature)
  await postcss([new DoIUse({ browsers: ['ios_saf 15.4'], onFeatureUsage })]).process(css, { from: undefined })
  // A phone has no pointer, and a note that is not balanced over its lines reads as well.
  const harmless = ['css3-cursors', 'css-text-wrap-balance']
  assert.deepEqual([...missing].filter((feature) => !harmless.includes(feature)), [])

  // The tables count these as partly supported.
  assert.doesNotMatch(css, /@media[^{]*[<>]/, 'range syntax')
  assert.doesNotMatch(css, /text-decoration:[^;}]* /, 'the shorthand with more than a line')
  assert.equal(css.match(/[;{]mask:/g)?.length, css.match(/-webkit-mask:/g)?.length)
  assert.doesNotMatch(css.replace(/@supports ?\(height: ?1svh\)\{.*?\}\}/, ''), /svh/, 'Chrome before 108 needs a fallback')
})

test('the scripts are ES2021, all of which iOS 15.4 reads', async (t) => {
  const { inline, worker, files } = await fetchPage(t)
  const scripts = [...inline('script'), worker, ...(await files('js')).map(String)]
  assert.ok(scripts.length > 3)
  for (const script of scripts) {
    assert.deepEqual(new Linter().verify(script, { languageOptions: { ecmaVersion: 2021, sourceType: 'script' } }), [])
  }
})

test('the wasm uses only the features of Safari 15', async (t) => {
  const wabt = await loadWabt()
  const has = ['mutable_globals', 'sat_float_to_int', 'sign_extension', 'multi_value', 'bulk_memory', 'reference_types']
  const features = Object.fromEntries(Object.keys(wabt.FEATURES).map((feature) => [feature, has.includes(feature)]))
  assert.equal(features.simd, false)
  for (const wasm of await (await fetchPage(t)).files('wasm')) {
    assert.doesNotThrow(() => wabt.readWasm(new Uint8Array(wasm), features).validate(features))
  }
})
