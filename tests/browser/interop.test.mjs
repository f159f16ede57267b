// Noughts beside other people's software: Firefox, a stock signalling server, any host or proxy.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { test } from 'node:test'
import { openInFirefox } from './firefox.mjs'
import { X_WINS, agreement, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { startNginx } from './nginx.mjs'
import { ON_RELAY, freePort } from './probes.mjs'
import { startStaticHost } from './static-host.mjs'

test('Firefox plays Chromium over WebRTC, as guest and as owner', async (t) => {
  const server = await startServer(t)
  const link = server.room(server.lanUrl)
  const x = await openPlayer(t, link)
  const firefox = await openInFirefox(t, link)
  await firefox.until({ link: 'direct', seat: 'O' }, 30_000)
  await playMoves([x, firefox], [0, 3])
  await x.until({ board: 'X..O.....' })
  await x.page.reload()
  await firefox.until({ link: 'direct', owner: true }, 30_000)
  await x.until({ link: 'direct' })
  await server.kill()
  await playMoves([x, firefox], [1, 4, 2])
  await firefox.until({ board: 'XXXOO....' })
})

test('dist/ plays from a static host under a sub-path, through a stock matchbox_server', async (t) => {
  const port = await freePort()
  const stock = spawn(process.env.MATCHBOX_SERVER ?? 'matchbox_server', [`127.0.0.1:${port}`], { stdio: 'ignore' })
  t.after(() => stock.kill())
  await eventually(() => once(connect(port, '127.0.0.1').end().resume(), 'connect'))
  const { url } = await startStaticHost(t, `ws://127.0.0.1:${port}/`)
  const link = `${url}#friday-lunch`

  const x = await openPlayer(t, link)
  const o = await openPlayer(t, link, ON_RELAY)
  const watcher = await openPlayer(t, link)
  await playMoves([x, o], X_WINS)
  await o.until({ link: 'relay' })
  await watcher.until({ link: 'direct', status: /X wins!/ })
  assert.equal(await x.field('Room link').inputValue(), link)
})

test('behind an HTTPS proxy the page plays and invites with that address, unconfigured', async (t) => {
  const server = await startServer(t)
  const proxy = new URL((await startNginx(t, [server])).url)
  proxy.hostname = new URL(server.lanUrl).hostname
  const link = server.room(proxy.href)
  const pair = await openPlayers(t, link, 2, { ignoreHTTPSErrors: true })
  assert.equal(await pair[0].field('Room link').inputValue(), link)
  await playMoves(pair, X_WINS)
  assert.equal((await agreement(pair)).status, 'X wins!')
})
