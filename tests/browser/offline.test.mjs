// The service worker: the page with no server, and one build after another.
//
// Never navigate while one worker takes over from another. Under a debugger, as here, Chromium ends
// the old one even while it answers, and the page never comes.

import assert from 'node:assert/strict'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import test from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { hostGroup } from './class.mjs'
import { O_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { startProxy } from './proxy.mjs'
import { startStaticHost } from './static-host.mjs'

const [SECOND, THIRD] = ['2', '3'].map((digit) => digit.repeat(16))

const buildOf = ({ page }) => page.getAttribute('meta[name=noughts-build]', 'content')
const languageOf = ({ page }) => page.getAttribute('html', 'lang')

/** The builds that a browser keeps, oldest first. */
const buildsKeptBy = ({ page }) => page.evaluate(async () => (await caches.keys()).map((name) => name.split(' ').pop()))

/** Only for a build that is to stay: opening a cache that has just been deleted makes it again. */
const filesKeptBy = ({ page }, build) =>
  page.evaluate(async (build) => {
    const name = (await caches.keys()).find((it) => it.endsWith(build))
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => url.split('/').pop()) : []
  }, build)

/**
 * A request at the moment of a handover puts it off until the old worker has been idle for a while,
 * and under a debugger none is ever found idle. This stops such a worker, as the browser would.
 */
async function stopIdleWorkers({ context, page }) {
  const session = await context.newCDPSession(page)
  const statuses = new Map()
  let timer
  session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
    for (const { versionId, status } of versions) statuses.set(versionId, status)
    const [versionId, waiting] = ['activated', 'installed'].map((wanted) => [...statuses.keys()].find((id) => statuses.get(id) === wanted))
    clearTimeout(timer)
    if (versionId && waiting) timer = setTimeout(() => session.send('ServiceWorker.stopWorker', { versionId }).catch(() => {}), 2000)
  })
  await session.send('ServiceWorker.enable')
}

/** Waits until a build, by default the page's own, is kept and its worker is in charge. */
const untilKept = (player, build) =>
  eventually(async () => {
    assert.ok((await filesKeptBy(player, build ?? (await buildOf(player)))).includes(''), 'the page is kept')
    const isSettled = async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready
      return !installing && !waiting && active.state === 'activated' && navigator.serviceWorker.controller === active
    }
    assert.ok(await player.page.evaluate(isSettled), 'its worker is in charge')
  })

/** Restarts the server with the same game under another build's names, less any `missing` file. */
async function deploy(t, server, build, missing = /^$/) {
  const original = await startServer(t)
  const directory = mkdtempSync(join(tmpdir(), 'noughts-build-'))
  t.after(() => rmSync(directory, { recursive: true }))
  const download = async (path) => Buffer.from(await (await fetch(original.url + path)).arrayBuffer())
  const [html, worker] = [String(await download('')), String(await download('service-worker.js'))]
  const [, old] = worker.match(/BUILD = '(\w+)'/)
  const rename = (text) => text.replaceAll(old, build).replaceAll(/noughts-[0-9a-f]{12,16}/g, `noughts-${build}`)
  writeFileSync(join(directory, 'index.html'), rename(html))
  writeFileSync(join(directory, 'service-worker.js'), rename(worker))
  for (const file of worker.match(/FILES = '(.*?)'/)[1].split(' ')) {
    if (!missing.test(file)) writeFileSync(join(directory, rename(file)), await download(file))
  }
  server.env = { NOUGHTS_DIST: directory }
  await server.restart()
}

/** Leaves only what the service worker keeps, since the browser's own cache also has the hashed files. */
async function clearHttpCache({ context, page }) {
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache')
}

async function playComputer(player, game) {
  await player.press(game)
  await player.press('Medium')
  await player.until({ phase: 'solo', board: /^\.+$/ })
  await player.cell(4).click()
  return (await player.until({ status: /your move/, board: /O/ })).board
}

test('with the server stopped, the page opens, plays every game and survives a reload', async (t) => {
  const server = await startServer(t)
  const first = await openPlayer(t, server.url)
  await untilKept(first)
  await clearHttpCache(first)
  await first.page.close()
  await server.kill()

  const player = await openPlayer(t, `${server.url}?from=home`, { context: first.context, wait: false })
  for (const game of ['Classic', 'Ultimate', 'Five in a row', 'Vanishing']) {
    const board = await playComputer(player, game)
    await player.page.reload()
    await player.until({ phase: 'solo', board })
  }
  await player.press('Classic')
  await player.press('Or two people on one screen')
  for (const cell of O_WINS) await player.cell(cell).click()
  await player.until({ status: 'O wins!' })
})

test('a copy under a sub-path also plays with its host stopped', async (t) => {
  const host = await startStaticHost(t, `ws://127.0.0.1:${(await startServer(t)).port}/signal/`)
  const player = await openPlayer(t, host.url)
  await untilKept(player)
  host.stop()
  await clearHttpCache(player)
  await player.page.reload()
  await playComputer(player, 'Ultimate')
})

test('the kept page stands in when a proxy reports an error, and when the server hangs', async (t) => {
  const server = await startServer(t)
  const proxy = await startProxy(t, server)
  const player = await openPlayer(t, proxy.url)
  await untilKept(player)
  for (const signal of ['SIGSTOP', 'SIGKILL']) {
    server.process.kill(signal)
    assert.equal((await player.page.reload({ waitUntil: 'commit' })).status(), 200)
    await player.button('Play the computer').waitFor()
  }
  assert.ok(proxy.refused.some(({ url }) => url === '/'))
})

/** A returning player, whose requests for the page wait for `gate.open`, or each for `delay`. */
async function behindAGate(t, delay) {
  const server = await startServer(t)
  const gate = { closed: undefined }
  const serverFor = async ({ url }) => {
    if (url === '/' && gate.closed) await (delay?.() ?? gate.closed)
    // The old worker stays in charge, as it does until the new one has all of its build.
    if (url === '/service-worker.js' && gate.closed) await new Promise(() => {})
    return server
  }
  const proxy = await startProxy(t, server, { serverFor })
  const player = await openPlayer(t, proxy.url)
  await untilKept(player)
  const first = await buildOf(player)
  await player.page.goto('about:blank')
  gate.closed = new Promise((resolve) => (gate.open = resolve))
  return { server, proxy, player, first, gate }
}

test('a returning player plays before the server has sent the page, and is then told of an upgrade', async (t) => {
  const { server, proxy, player, first, gate } = await behindAGate(t)
  await deploy(t, server, SECOND)
  const room = server.room()
  const friend = await openPlayer(t, room)
  // Sooner than a kept page would stand in for a server that hangs.
  await player.page.goto(proxy.url + new URL(room).hash, { waitUntil: 'commit', timeout: 2500 })
  await playMoves([friend, player], [0, 3])
  gate.open()
  await player.page.getByText("There's a newer version").waitFor()
  assert.equal(await buildOf(player), first)
  await player.press('Reload')
  await eventually(async () => assert.equal(await buildOf(player), SECOND))
  await player.until({ seat: 'O', board: 'X..O.....' })
})

test('a kept page that nobody has touched takes up new settings by itself, with all of its link', async (t) => {
  const { server, proxy, player, gate } = await behindAGate(t)
  server.flags = ['--public-url', 'https://play.example.org/']
  await server.restart()
  const link = `${server.room(proxy.url)}?game=AAAA`
  await player.page.addInitScript(() => (window.openedAs = location.href))
  await player.page.goto(link, { waitUntil: 'commit' })
  await eventually(() => assert.notEqual(player.page.url(), link))
  gate.open()
  await eventually(async () => assert.match(await player.field('Room link').inputValue(), /^https:..play.example.org/))
  assert.equal(await player.page.evaluate(() => window.openedAs), link)
})

test('a kept page gives way to another site at its address', async (t) => {
  const { server, proxy, player, gate } = await behindAGate(t)
  const directory = mkdtempSync(join(tmpdir(), 'noughts-other-'))
  t.after(() => rmSync(directory, { recursive: true }))
  writeFileSync(join(directory, 'index.html'), '<!doctype html><h1>Pig</h1>')
  server.env = { NOUGHTS_DIST: directory }
  await server.restart()
  gate.open()
  await player.page.goto(proxy.url, { waitUntil: 'commit' })
  await player.page.getByRole('heading', { name: 'Pig' }).waitFor()
})

test('a pupil whose kept page turns out to be out of date is still asked their name', async (t) => {
  const { server, proxy, player, gate } = await behindAGate(t)
  server.flags = ['--public-url', 'https://play.example.org/']
  await server.restart()
  const { hash } = new URL(await hostGroup(await openPlayer(t, server.url)))
  await player.page.goto(proxy.url + hash, { waitUntil: 'commit' })
  await player.button('Skip').waitFor()
  const reloaded = player.page.waitForEvent('domcontentloaded')
  gate.open()
  await reloaded
  await player.button('Skip').waitFor()
})

test('a new build comes with one reload, while an open page keeps its own engine', async (t) => {
  const server = await startServer(t)
  let held
  const proxy = await startProxy(t, server, { serverFor: async ({ url }) => (url === '/service-worker.js' && (await held), server) })
  const open = await openPlayer(t, proxy.url)
  const first = await buildOf(open)
  await untilKept(open)
  await stopIdleWorkers(open)
  const reloaded = await openPlayer(t, server.room(proxy.url), { context: open.context })
  const reloadOnto = async (build) => {
    // The browser looks for a new worker soon after any visit, so it could find one before the reload.
    await (held = deploy(t, server, build).then(() => reloaded.page.reload()))
    assert.equal(await buildOf(reloaded), build)
    await untilKept(reloaded)
  }

  await reloadOnto(SECOND)
  await clearHttpCache(open)
  assert.equal((await fetch(`${server.url}engine-${first}.js`)).status, 404)
  await playComputer(open, 'Ultimate')

  await reloadOnto(THIRD)
  assert.deepEqual(await buildsKeptBy(reloaded), [SECOND, THIRD])
  const kept = await filesKeptBy(reloaded, THIRD)
  assert.equal(kept.filter((file) => file.includes(THIRD)).length, 9)
  assert.deepEqual(kept.filter((file) => !file.includes(THIRD)).sort(), ['', 'icon-192.png', 'icon-512.png', 'noughts.webmanifest'])
  await server.kill()
  await reloaded.page.reload()
  assert.equal(await buildOf(reloaded), THIRD)
})

test('after an upgrade, a pupil whose page is slow to come gets into a group', async (t) => {
  // Longer than the worker waits for a server that it has no reason to think upgraded.
  const { server, proxy, player: pupil, first } = await behindAGate(t, () => sleep(4000))
  await deploy(t, server, SECOND)
  const { hash } = new URL(await hostGroup(await openPlayer(t, server.url)))
  const asked = []
  pupil.page.on('request', (request) => asked.push(request.url()))
  await pupil.page.goto(proxy.url + hash, { waitUntil: 'commit' })
  await pupil.until({ connection: 'live', round: 'lobby' }, 30_000)
  assert.deepEqual(asked.flatMap((url) => url.match(/(?<=groups-)\w+(?=\.wasm)/) ?? []), [first, SECOND])
})

test('a page left open through an upgrade gets the computer or a language that it had not fetched', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  // As on plain http, where nothing is kept.
  const open = (url) => openPlayer(t, url, { serviceWorkers: 'block' })
  const [solo, x, o] = [await open(server.url), await open(link), await open(link)]
  await playMoves([x, o], [0, 3])
  await deploy(t, server, SECOND)

  assert.equal((await playComputer(solo, 'Ultimate'))[4], 'X')

  await (await o.reveal(o.field('Language'))).selectOption('de')
  await eventually(async () => assert.equal(await languageOf(o), 'de'))
  await x.play(1)
  await o.until({ seat: 'O', board: 'XX.O.....' })
  assert.deepEqual((await Promise.all([solo, x, o].map(buildOf))).map((build) => build === SECOND), [true, false, true])
})

test('a build that cannot be fetched whole leaves the last one in place', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, server.url)
  const first = await buildOf(player)
  await untilKept(player)

  await deploy(t, server, SECOND, /engine.*wasm/)
  await player.page.reload()
  assert.equal(await buildOf(player), SECOND)
  const update = async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update()
    if (installing) await new Promise((resolve) => (installing.onstatechange = resolve))
  }
  await player.page.evaluate(update)
  await eventually(async () => assert.deepEqual(await buildsKeptBy(player), [first]))

  await server.kill()
  await clearHttpCache(player)
  await player.page.reload()
  assert.equal(await buildOf(player), first)
  await playComputer(player, 'Vanishing')
})

test('a build whose download was cut short does not push out the one that open pages use', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, server.url)
  const first = await buildOf(player)
  await untilKept(player)
  await stopIdleWorkers(player)
  // What is left when the browser ends a worker while it installs.
  await player.page.evaluate(async (build) => void (await caches.open((await caches.keys())[0].replace(/\w+$/, build))), SECOND)

  await deploy(t, server, THIRD)
  await untilKept(await openPlayer(t, server.room(), { context: player.context }))
  assert.deepEqual(await buildsKeptBy(player), [first, THIRD])
  await clearHttpCache(player)
  await playComputer(player, 'Ultimate')
})

test('an English first visit fetches no engine before the board is playable, and no language at all', async (t) => {
  const server = await startServer(t)
  const room = server.room()
  await openPlayer(t, room)
  const paths = []
  const serverFor = ({ url }) => (paths.push(url.replace(/-[0-9a-f]{12,}/, '')), server)
  // So slow that joining takes longer than the pause before registering.
  const proxy = await startProxy(t, server, { serverFor, roundTripMs: 1200 })
  const guest = await openPlayer(t, proxy.url + new URL(room).hash, { locale: 'en-GB', wait: false })
  let early
  await eventually(async () => {
    const seen = [...paths]
    if ((await guest.screen()).connection !== 'live') assert.fail(`still joining, after ${(early = seen)}`)
  })
  assert.deepEqual(early.filter((path) => /engine|mesh|study|json|service-worker/.test(path)), [])

  await untilKept(guest)
  // The page and its worker both want WebRTC's at that moment, so either may find it in the cache.
  assert.deepEqual(new Set(paths.filter((path) => /wasm|json/.test(path))), new Set(['/noughts_bg.wasm', '/engine.wasm', '/mesh.wasm', '/study.wasm']))
})

test('a language is kept from the first visit, and for the next build', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, server.url, { locale: 'de-DE' })
  const keepsGerman = (build) => async () =>
    assert.deepEqual((await filesKeptBy(player, build)).filter((file) => file.endsWith('.json')), [`de-${build}.json`])
  await untilKept(player)
  await eventually(keepsGerman(await buildOf(player)))
  await stopIdleWorkers(player)

  // The open page never asks for the next build's phrases.
  await deploy(t, server, SECOND)
  await player.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()))
  await untilKept(player, SECOND)
  await keepsGerman(SECOND)()
  await server.kill()
  await clearHttpCache(player)
  await player.page.reload()
  assert.equal(await buildOf(player), SECOND)
  await eventually(async () => assert.equal(await languageOf(player), 'de'))
})

test('the service worker leaves the server its other paths', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, server.url)
  await untilKept(player)
  const probe = player.page.waitForResponse(/signal/)
  await player.page.evaluate(() => void fetch('signal/friday'))
  assert.equal((await probe).fromServiceWorker(), false)
  for (const [path, status] of [['metrics', 200], ['friday', 404]]) {
    const response = await player.page.goto(server.url + path)
    assert.deepEqual([response.status(), response.fromServiceWorker()], [status, false])
  }
  await player.page.goto(`${server.url}?%23friday`)
  assert.equal(player.page.url(), `${server.url}#friday`)
})

test('on plain http there is no service worker, and the computer plays all the same', async (t) => {
  const server = await startServer(t)
  if (!server.lanUrl) return t.skip('this machine is on no network')
  const player = await openPlayer(t, server.lanUrl)
  assert.equal(await player.page.evaluate(() => 'serviceWorker' in navigator), false)
  await playComputer(player, 'Ultimate')
  await playComputer(player, 'Five in a row')
})
