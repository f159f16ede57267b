// Real games on a server that is under strain, behind nginx, or being replaced.
// Runs alone: 32 pages need the whole processor.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { get } from 'node:http'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { test } from 'node:test'
import { brotliDecompressSync, gunzipSync } from 'node:zlib'
import { X_WINS, agreement, eventually, openPlayer, openPlayers, openUnseen, playMoves, startServer } from './harness.mjs'
import { startNginx } from './nginx.mjs'
import { ON_RELAY, intrude, metric } from './probes.mjs'
import { packet } from './seal.mjs'

const refusals = (server, reason) => metric(server, `refusals_total{reason="${reason}"}`)

/** The paths of the script and the wasm that a page loads. */
const filesOf = (html) => [...new Set(html.match(/noughts-\w+\.(?:js|wasm)/g))]

test('a game on the relay goes on while others in its room break the limits', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const [deaf, loud, large] = await Promise.all([1, 2, 3].map(() => intrude(t, server, link)))
  const players = await openPlayers(t, link, 2, ON_RELAY)
  const connections = await metric(server, 'connections_total')

  const unfinished = connect(server.port, '127.0.0.1').resume()
  unfinished.write('GET / HTTP/1.1\r\n')
  const hungUp = once(unfinished, 'close')
  deaf.socket.pause()
  await eventually(async () => {
    for (let count = 0; count < 10; count++) large.signal(deaf.id, 'x'.repeat(50_000))
    assert.ok((await metric(server, 'dropped_messages_total')) > 0)
  })
  await playMoves(players, X_WINS.slice(0, 2))

  large.socket.send('x'.repeat(65_537))
  const victims = loud.laterPeers.slice(-2)
  for (let count = 0; count < 30_000; count++) loud.signal(victims[count % 2], 'junk')
  await playMoves(players, X_WINS.slice(2))
  assert.equal((await agreement(players)).status, 'X wins!')

  assert.deepEqual(await Promise.all([large.closed, loud.closed]), [4004, 4005])
  await hungUp
  await eventually(async () => assert.equal(await refusals(server, 'not_reading'), 1), 30_000)
  assert.equal(await metric(server, 'connections_total'), connections, 'no player had to reconnect')
})

test('a refused page shows the reason, and joins by itself once there is room', async (t) => {
  const server = await startServer(t, ['--max-connections', '3'])
  const link = server.room()
  const blockers = [await intrude(t, server, server.room()), await intrude(t, server, server.room())]
  const x = await openPlayer(t, link)
  const o = await openPlayer(t, link, { wait: false })
  const reason = o.page.getByText('The server is full just now.')
  await reason.waitFor()

  blockers[0].socket.close()
  await o.until({ seat: 'O' })
  await reason.waitFor({ state: 'hidden' })
  await playMoves([x, o], X_WINS)
})

test('a full room of 32 on the relay stays within the limits', async (t) => {
  const server = await startServer(t)
  const assertWithinLimits = async () => {
    assert.equal(await metric(server, 'refusals_total'), 0)
    assert.equal(await metric(server, 'dropped_messages_total'), 0)
  }
  const room = server.room()
  const everyone = await openPlayers(t, room, 2, ON_RELAY)
  while (everyone.length < 32) everyone.push(await openUnseen(t, room, ON_RELAY))
  await playMoves(everyone, X_WINS)
  assert.equal((await agreement(everyone, 60_000)).people.length, 32)
  await assertWithinLimits()

  // A restart has them all join at once, which is the most that a room ever sends.
  await server.restart()
  await eventually(async () => assert.equal(await metric(server, 'connections'), 32), 60_000)
  // The button stands elsewhere while the opponent is away.
  const isEveryoneBack = (people) => people.filter(({ away }) => !away).length === 32
  await everyone[0].until({ connection: 'live', people: isEveryoneBack }, 60_000)
  await everyone[0].press('Play again?')
  for (const player of everyone) await player.until({ board: '.........', link: 'relay' }, 60_000)
  await assertWithinLimits()
})

test('behind nginx a game outlives the server that held it, and follows it back', async (t) => {
  const servers = await Promise.all([1, 2, 3].map(() => startServer(t, ['--trusted-proxy', '127.0.0.1'])))
  const nginx = await startNginx(t, servers)
  const link = servers[0].room(nginx.url)
  const options = { ...ON_RELAY, ignoreHTTPSErrors: true }
  const everyone = await openPlayers(t, link, 3, options)
  const [x, o] = everyone
  const holder = (among) =>
    eventually(async () => {
      const counts = await Promise.all(among.map((server) => metric(server, 'connections')))
      assert.deepEqual(counts.filter(Boolean), [3], 'the room is on one server')
      return among[counts.indexOf(3)]
    })

  await playMoves([x, o], [0, 3, 1])
  await o.until({ link: 'relay', status: /your move/ })
  const first = await holder(servers)
  // This move is made while the server is stopped, so it is certain to be lost with it.
  first.process.kill('SIGSTOP')
  await o.cell(4).click()
  await first.kill()
  await holder(servers.filter((server) => server !== first))
  for (const player of everyone) await player.until({ board: 'XX.OO....', link: 'relay' })

  await first.start()
  nginx.reload()
  await eventually(async () => assert.equal(await holder(servers), first))
  await x.play(2)
  const { status, people } = await agreement(everyone)
  assert.deepEqual([status, people.map(({ score }) => score)], ['X wins!', ['1-0-0', '0-0-1', '0-0-0']])

  assert.equal((await x.context.request.get(`${nginx.url}metrics`)).status(), 404)
  assert.ok(!nginx.logs().includes(new URL(link).hash.slice(1)), 'the room is not named in a log')
})

/** Writes out what the server serves as a later build: the same game, in other bytes under other names. */
async function nextBuild(t, server) {
  const directory = mkdtempSync(join(tmpdir(), 'noughts-next-'))
  t.after(() => rmSync(directory, { recursive: true }))
  const rename = (text) => text.replaceAll(/noughts-[0-9a-f]{12,16}/g, 'noughts-0123456789abcdef')
  const html = await (await fetch(server.url)).text()
  writeFileSync(join(directory, 'index.html'), rename(html))
  for (const file of filesOf(html)) {
    // An empty custom section named "next", or a comment.
    const addition = file.endsWith('.wasm') ? '\0\x05\x04next' : '\n// next'
    const content = await buffer((await fetch(server.url + file)).body)
    writeFileSync(join(directory, rename(file)), Buffer.concat([content, Buffer.from(addition)]))
  }
  return directory
}

const runsNextBuild = ({ page }) =>
  page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('abcdef_bg.wasm')))

test('after a deploy an open page, a cached page and a new one share a room', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const [x, o] = await openPlayers(t, link, 2, ON_RELAY)
  await playMoves([x, o], [0, 3])

  server.env = { NOUGHTS_DIST: await nextBuild(t, server) }
  await server.kill('SIGTERM')
  await server.start()
  const newcomer = await openPlayer(t, link, ON_RELAY)
  // Not a reload, which would revalidate the page whatever its headers said.
  await o.page.goto('about:blank')
  await o.page.goto(link)
  await o.until({ seat: 'O', board: 'X..O.....' })

  assert.deepEqual(await Promise.all([x, o, newcomer].map(runsNextBuild)), [false, true, true])
  await playMoves([x, o], [1, 4, 2])
  assert.equal((await agreement([x, o, newcomer])).status, 'X wins!')
})

test('a page that meets a later protocol asks for a reload, and keeps its seat', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const later = await intrude(t, server, link)
  const [x, o] = await openPlayers(t, link, 2)
  await playMoves([x, o], [0, 3])

  later.say(later.laterPeers[1], packet([255, 0]))
  await Promise.all([o.page.waitForEvent('load'), o.press('Reload')])
  await o.until({ seat: 'O', board: 'X..O.....' })
  await playMoves([x, o], [1, 4, 2])
  assert.equal((await agreement([x, o])).status, 'X wins!')
})

test('the page and its files come in the best encoding that the client accepts', async (t) => {
  const server = await startServer(t)
  const download = async (path, accepted) => {
    const [response] = await once(get(server.url + path, { headers: { 'accept-encoding': accepted } }), 'response')
    return { headers: response.headers, body: await buffer(response) }
  }
  const files = filesOf(String((await download('', 'identity')).body))
  assert.equal(files.length, 2)

  for (const path of ['', ...files]) {
    const plain = await download(path, 'identity')
    assert.equal(plain.headers['cache-control'], path ? 'max-age=31536000, immutable' : 'no-cache')
    for (const [accepted, encoding, decode] of [
      ['gzip, deflate, br, zstd', 'br', brotliDecompressSync],
      ['gzip, deflate', 'gzip', gunzipSync],
      ['br;q=0, gzip;q=0.5', 'gzip', gunzipSync],
    ]) {
      const { headers, body } = await download(path, accepted)
      assert.deepEqual([headers['content-encoding'], headers.vary], [encoding, 'accept-encoding'])
      assert.ok(decode(body).equals(plain.body))
    }
  }
})
