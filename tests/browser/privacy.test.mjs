// What the server, and whatever is in front of it, can learn and do.

import assert from 'node:assert/strict'
import test from 'node:test'
import { hostGroup, tablesOf } from './class.mjs'
import { deviceLink, handOver } from './devices.mjs'
import { X_WINS, agreement, openPlayer, playMoves, startServer } from './harness.mjs'
import { gather, youAre } from './people.mjs'
import { ON_RELAY, intrude } from './probes.mjs'
import { roomOf } from './seal.mjs'

const NAMES = ['Wilhelmina', 'Bartholomew']

/** Opens players on the relay, and keeps every request and WebSocket message of theirs in `traffic`. */
function wiretap(t) {
  const traffic = []
  const open = async (link, options) => {
    const player = await openPlayer(t, 'about:blank', { ...ON_RELAY, ...options, wait: false })
    player.page.on('request', (request) => traffic.push(request.url().split('#')[0], JSON.stringify(request.headers())))
    player.page.on('websocket', (socket) => {
      traffic.push(socket.url())
      for (const way of ['framesent', 'framereceived']) socket.on(way, ({ payload }) => traffic.push(payload))
    })
    await player.page.goto(link)
    await player.until({ connection: options?.connection ?? 'live' })
    return player
  }
  const signals = () => traffic.filter((text) => text.startsWith('{"Signal"')).map((text) => JSON.parse(text).Signal)
  return { traffic, open, signals }
}

/** A player's id is the first half of their public key, and ends the name of their stored value. */
async function idsOf({ page }) {
  const keys = await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':player:')))
  return keys.map((key) => Buffer.from(key.slice(-32), 'hex'))
}

/** Plain, in hexadecimal, and in both kinds of base64 at each alignment. */
function spellings(secret) {
  const bytes = Buffer.from(secret)
  const aligned = [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)))
  return [bytes, bytes.toString('hex'), ...aligned.flatMap((it) => [it.toString('base64'), it.toString('base64url')])]
}

test('a game, a handover and a tournament show the server no room, name or key', async (t) => {
  const server = await startServer(t, ['--bind', '127.0.0.1'])
  const { traffic, open, signals } = wiretap(t)
  const ann = await open(server.url)
  const room = ann.page.url()
  const arrivals = [ann, await open(room)]
  const [, bob] = await gather(NAMES, () => arrivals.shift())
  await playMoves([ann, bob], X_WINS)

  const laptop = await open(await deviceLink(ann), { connection: 'joining' })
  await laptop.press('Continue here')
  await handOver(ann, laptop)
  await laptop.until({ people: youAre(NAMES[0]) })

  const host = await open(server.url)
  const group = await hostGroup(host)
  const pupils = [await open(group, { context: ann.context }), await open(group, { context: bob.context })]
  await host.press('Names (2)')
  for (const name of NAMES) await host.press(`Approve ${name}`)
  await host.press('Start')
  await playMoves((await tablesOf(pupils))[0], X_WINS)
  await host.until({ people: (rows) => rows[0].points === 2 })

  const ids = (await Promise.all([ann, bob, host].map(idsOf))).flat()
  assert.ok(ids.length >= 5 && signals().length > 100)
  const seen = Buffer.concat([Buffer.from(traffic.join('\n') + server.output), ...signals().map(({ data }) => Buffer.from(data, 'base64'))])
  for (const secret of [roomOf(room), roomOf(group), ...NAMES, ...ids]) {
    for (const spelling of spellings(secret)) assert.ok(!seen.includes(spelling), `the server saw ${secret}`)
  }
})

test('a recording that is played back joins nothing and changes nothing', async (t) => {
  const server = await startServer(t)
  const { open, signals } = wiretap(t)
  const link = server.room()
  const replayer = await intrude(t, server, link)
  const [x, o, gone] = [await open(link), await open(link), await open(link)]
  await playMoves([x, o], X_WINS)
  await x.press('Play again?')
  await gone.press('Leave')
  await o.play(4)
  const before = await agreement([x, o])
  assert.equal(before.people.length, 2)

  for (const { data } of signals()) for (const page of replayer.laterPeers) replayer.signal(page, data)
  // The server passes these on in order, so the pages have had all the rest once this is back.
  await new Promise((resolve) => (replayer.hear((sender) => sender === replayer.id && resolve()), replayer.say(replayer.id, [2, 0])))
  await x.play(0)
  assert.deepEqual(await agreement([x, o]), { ...before, board: 'O...X....', status: "X's turn" })
})

test('a generated link that is cut or mistyped is called that, and one without its dashes opens the room', async (t) => {
  const server = await startServer(t)
  const ann = await openPlayer(t, server.url)
  const link = ann.page.url()
  const { open, traffic } = wiretap(t)
  const bob = await open(link.slice(0, -3), { connection: 'none' })
  await bob.until({ note: /cut short or mistyped/ })
  assert.deepEqual(traffic.filter((text) => text.includes('/signal/')), [])
  await bob.page.goto(server.url + new URL(link).hash.replaceAll('-', '').toUpperCase())
  await bob.until({ seat: 'O' })
  assert.equal(bob.page.url(), link)
})
