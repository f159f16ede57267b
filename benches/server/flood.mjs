// Fills noughts with clients that send large messages and read none, in 512 MiB of address space,
// and times what others get meanwhile. The flags are the defaults.

import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import WebSocket from 'ws'
import { Crowd } from './crowd.mjs'
import { Subject } from './subject.mjs'

const CLIENTS = 9_000
const ROUNDS = 6
/** Clients that join, or send, between two looks at the others. */
const BATCH = 500
const DATA = 'x'.repeat(60_000)
const SIGNAL = 'ws://127.0.0.1:18080/signal/'

/** @param {number} number */
async function deafClient(number) {
  const socket = new WebSocket(`${SIGNAL}flood${number}`, {
    localAddress: `127.0.1.${(number % 200) + 1}`,
    // Spares this process the masking.
    generateMask: (mask) => mask.fill(0),
  })
  const [greeting] = await once(socket, 'message')
  socket.on('error', () => {}).pause()
  const signal = `{"Signal":{"receiver":"${JSON.parse(greeting).IdAssigned}","data":"${DATA}"}}`
  return { socket, send: () => socket.bufferedAmount === 0 && socket.send(signal) }
}

/** @param {() => Promise<unknown>} task */
async function time(task) {
  const start = performance.now()
  await task()
  return performance.now() - start
}

const server = await Subject.start({
  name: 'noughts',
  command: process.env.NOUGHTS_SERVER ?? 'target/release/noughts',
  flags: ['--bind=127.0.0.1', '--port=18080'],
  health: 'http://127.0.0.1:18080/healthz',
  signal: SIGNAL,
})
const deaf = []
try {
  execFileSync('prlimit', [`--pid=${server.process.pid}`, `--as=${512 * 2 ** 20}`])
  const [game, newcomers] = [new Crowd(SIGNAL), new Crowd(SIGNAL)]
  await game.growTo(2)
  while (deaf.length < CLIENTS) {
    deaf.push(...(await Promise.all(Array.from({ length: BATCH }, (_, n) => deafClient(deaf.length + n)))))
  }

  let [peak, slowestMove, slowestJoin, lost] = [0, 0, 0, 0]
  for (let sent = 0; sent < ROUNDS * CLIENTS; sent += BATCH) {
    for (const { send } of deaf.slice(sent % CLIENTS).slice(0, BATCH)) send()
    slowestMove = Math.max(slowestMove, await time(async () => (lost += (await game.rally(1)).lost)))
    slowestJoin = Math.max(slowestJoin, await time(() => newcomers.growTo(2)))
    await newcomers.leave()
    peak = Math.max(peak, server.memory())
  }
  const metrics = await (await fetch('http://127.0.0.1:18080/metrics')).text()
  console.table({
    'Clients cut off': Number(/not_reading"\} (\d+)/.exec(metrics)?.[1]),
    'Most MiB resident': Math.round(peak / 1024),
    'Slowest move, ms': Math.round(slowestMove),
    'Slowest arrival, ms': Math.round(slowestJoin),
    'Moves lost': lost,
  })
  if (lost > 0) process.exitCode = 1
} finally {
  await server.stop()
  for (const { socket } of deaf) socket.terminate()
}
