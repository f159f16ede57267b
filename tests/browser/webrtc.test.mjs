// WebRTC carries the game when it can, and nothing about it can hold a game up.

import assert from 'node:assert/strict'
import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { test } from 'node:test'
import { X_WINS, agreement, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { ON_RELAY, intrude } from './probes.mjs'
import { startProxy } from './proxy.mjs'
import { handshake, packet, readHandshake } from './seal.mjs'

/** Runs in the page. Holds the connections weakly, as Chromium's limit counts all that exist. */
function watchConnections() {
  const made = (window.made = [])
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(config) {
      super(config)
      made.push(new WeakRef(this))
    }

    setRemoteDescription(description) {
      window.gatheringWhenAnswered = this.iceGatheringState
      return super.setRemoteDescription(description)
    }
  }
  window.live = () => made.map((weak) => weak.deref()).filter((it) => it && it.signalingState !== 'closed')
}

const liveConnections = ({ page }) => page.evaluate(() => window.live().length)

/** Makes a page take a bare client for a player worth offering a channel. */
const knock = (client, page) => client.say(page, packet([0]))

test('once a pair is direct, none of their packets go through the server', async (t) => {
  const countRelayed = () => {
    const { send } = WebSocket.prototype
    window.relayed = 0
    WebSocket.prototype.send = function (text) {
      // An echo is shorter than any packet.
      window.relayed += JSON.parse(text).Signal.data.length > 60
      send.call(this, text)
    }
  }
  // Installing a service worker can stall a page, and a stalled channel rightly falls back on the relay.
  const pair = await openPlayers(t, (await startServer(t)).room(), 2, { init: countRelayed, serviceWorkers: 'block' })
  const relayed = () => Promise.all(pair.map(({ page }) => page.evaluate(() => window.relayed)))
  for (const player of pair) await player.until({ link: 'direct' })
  const before = await relayed()
  assert.ok(before.every((count) => count > 0), 'they began on the relay')
  await playMoves(pair, X_WINS)
  await pair[0].press('Play again?')
  await pair[1].play(4)
  assert.deepEqual(await relayed(), before)
})

test('a game is played with no RTCPeerConnection, or with one that throws', async (t) => {
  const link = (await startServer(t)).room()
  const refuse = () => {
    window.RTCPeerConnection = function () {
      throw new DOMException('disabled by policy', 'NotAllowedError')
    }
  }
  const everyone = [await openPlayer(t, link, { init: refuse }), await openPlayer(t, link, ON_RELAY), await openPlayer(t, link)]
  await playMoves(everyone, X_WINS)
  for (const player of everyone) await player.until({ link: 'relay', status: /X wins!/ })
})

test('if WebRTC cannot be downloaded the game is played on the relay, and goes direct once it can', async (t) => {
  const link = (await startServer(t)).room()
  const host = await openPlayer(t, link)
  const guest = await openPlayer(t, 'about:blank', { wait: false, serviceWorkers: 'block' })
  const refused = []
  const refuse = (route) => (refused.push(route.request().url().split('.').at(-1)), route.abort())
  await guest.page.route('**/mesh-*', refuse)
  await guest.page.goto(link)
  await eventually(() => assert.ok(refused.includes('js')))
  await playMoves([host, guest], X_WINS.slice(0, 2))
  await guest.until({ link: 'relay' })

  await guest.page.unrouteAll()
  await guest.until({ link: 'direct' }, 30_000)
  await playMoves([host, guest], X_WINS.slice(2))
})

for (const kind of ['js', 'wasm']) {
  test(`if WebRTC's ${kind} stalls it is asked for again, and does no harm by arriving after all`, async (t) => {
    const server = await startServer(t)
    let release
    const stalled = new Promise((resolve) => (release = resolve))
    const isMesh = (url) => url.includes('/mesh-') && url.endsWith(kind)
    const proxy = await startProxy(t, server, { serverFor: async ({ url }) => (isMesh(url) && (await stalled), server) })
    const link = server.room()
    const pair = [await openPlayer(t, link), await openPlayer(t, proxy.url + new URL(link).hash)]
    await playMoves(pair, X_WINS)
    await pair[1].until({ link: 'direct' }, 40_000)

    release()
    await pair[0].press('Play again?')
    await playMoves(pair.toReversed(), X_WINS)
    await pair[1].until({ link: 'direct' })
  })
}

test('a silent STUN server delays neither the game nor the direct link', async (t) => {
  const stun = createSocket('udp4').bind(0)
  t.after(() => stun.close())
  await once(stun, 'listening')
  const asked = once(stun, 'message')
  const server = await startServer(t)
  server.flags = ['--stun', `stun:${new URL(server.lanUrl).hostname}:${stun.address().port}`]
  await server.restart()

  const pair = await openPlayers(t, server.room(), 2, { init: watchConnections })
  await playMoves(pair, X_WINS)
  await asked
  await pair[1].until({ link: 'direct' })
  const gathering = await pair[0].page.evaluate(() => window.gatheringWhenAnswered)
  assert.equal(gathering, 'gathering', 'the offer was answered while the browser still waited for STUN')
})

test('junk offers, answers and candidates disturb nobody, and stuck handshakes end', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  // Pages answer those who came before them and make offers to those who came after.
  const early = await intrude(t, server, link)
  const pair = await openPlayers(t, link, 2, { init: watchConnections })
  const pages = [...early.laterPeers]
  const late = await Promise.all([1, 2, 3].map(() => intrude(t, server, link)))
  const junk = ['', 'junk', 'v=0\r\n', 'null', '7', '[]', '{"candidate":"candidate:x","sdpMid":"9"}', '\ud800'.toWellFormed(), '"candidate:1 1 udp 0 10.0.0.9 0 typ host']
  const [answersJunk, sendsCandidates, saysNothing] = late
  const offered = late.map(() => new Set())
  late.forEach((client, index) => {
    client.hear((sender, signal) => {
      const data = readHandshake(signal)
      if (!data.Offer) return
      offered[index].add(sender)
      const reply = (step, text) => client.say(sender, handshake(data.attempt, step, text))
      if (client === answersJunk) reply('Answer', 'junk')
      if (client === sendsCandidates) reply('Answer', data.Offer.replace('setup:actpass', 'setup:active'))
      if (client !== saysNothing) for (const text of junk) reply('IceCandidate', text)
    })
    for (const page of pages) knock(client, page)
  })
  await playMoves(pair, X_WINS.slice(0, 2))

  for (const page of pages) {
    knock(early, page)
    for (const data of [...junk, 5, null, {}]) early.signal(page, data)
    for (const [index, text] of junk.entries()) {
      early.say(page, Buffer.from(text))
      early.say(page, packet(Buffer.from(text)))
      for (const step of ['Offer', 'Offer', 'Answer', 'IceCandidate']) early.say(page, handshake(index + 1, step, text))
    }
  }
  await eventually(() => assert.deepEqual(offered.map(({ size }) => size), [2, 2, 2]))
  await playMoves(pair, X_WINS.slice(2))
  assert.equal((await agreement(pair)).people.length, 2)
  for (const player of pair) {
    await eventually(async () => assert.equal(await liveConnections(player), 1))
    await player.until({ link: 'direct' })
  }
})

test('a page that has seen 600 peers come and go still takes the next directly', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const first = await intrude(t, server, link)
  const host = await openPlayer(t, link, { init: watchConnections })
  const visit = async () => {
    const visitor = await intrude(t, server, link)
    const offered = new Promise((resolve) => visitor.hear((_, signal) => readHandshake(signal).Offer && resolve()))
    const knocking = setInterval(() => knock(visitor, first.laterPeers[0]), 500)
    knock(visitor, first.laterPeers[0])
    await offered
    clearInterval(knocking)
    visitor.socket.close()
    await visitor.closed
  }
  for (let round = 0; round < 150; round++) await Promise.all([visit(), visit(), visit(), visit()])
  assert.ok((await host.page.evaluate(() => window.made.length)) >= 600)
  await eventually(async () => assert.equal(await liveConnections(host), 0))

  const friend = await openPlayer(t, link)
  await friend.until({ link: 'direct' })
  await playMoves([host, friend], X_WINS)
})
