// Puts noughts and a stock matchbox_server under the same load, one after the other, and compares
// their memory and CPU time. Run it with `./run bench server`, on Linux.

import { Crowd } from './crowd.mjs'
import { Subject } from './subject.mjs'

const STEPS = [1_000, 2_500, 5_000, 10_000]
const CONNECTIONS = Math.max(...STEPS)
const CPU_SAMPLES = 5
const MESSAGES_PER_ROOM = 10
const WAVES = 6

/** @type {import("./subject.mjs").Recipe[]} */
const RECIPES = [
  {
    name: 'noughts',
    command: process.env.NOUGHTS_SERVER ?? 'target/release/noughts',
    flags: ['--bind=127.0.0.1', '--port=18080', `--max-per-address=${CONNECTIONS}`],
    health: 'http://127.0.0.1:18080/healthz',
    signal: 'ws://127.0.0.1:18080/signal/',
  },
  {
    name: 'matchbox_server',
    command: process.env.MATCHBOX_SERVER ?? 'matchbox_server',
    flags: ['127.0.0.1:18081'],
    health: 'http://127.0.0.1:18081/health',
    signal: 'ws://127.0.0.1:18081/',
  },
]

/**
 * @param {Subject} server
 * @param {Crowd} crowd
 */
async function measure(server, crowd) {
  let lost = 0
  /** @param {number} messages */
  const rally = async (messages) => {
    const result = await crowd.rally(messages)
    lost += result.lost
    await server.settle()
    return result.delivered
  }
  /**
   * Every connection sends and receives first, since an unused buffer takes no memory.
   * @param {number} connections
   */
  const memoryAt = async (connections) => {
    await crowd.growTo(connections)
    await rally(2)
    return server.memory()
  }

  const idle = server.memory()
  /** @type {number[]} */
  const sizes = []
  for (const step of STEPS) sizes.push(await memoryAt(step))

  const cpuSamples = []
  while (cpuSamples.length < CPU_SAMPLES) {
    const before = server.cpu()
    const delivered = await rally(MESSAGES_PER_ROOM)
    cpuSamples.push((server.cpu() - before) / delivered)
  }
  const cpu = cpuSamples.toSorted((a, b) => a - b)[Math.floor(CPU_SAMPLES / 2)]

  const waves = [server.memory()]
  while (waves.length < WAVES) {
    await crowd.leave()
    await server.settle()
    waves.push(await memoryAt(CONNECTIONS))
  }
  await crowd.leave()
  const perConnection = sizes.map((kib, step) => (kib - idle) / STEPS[step])
  // From one step to the next, since the first connections reuse what starting up has freed.
  const perFurther = sizes.slice(1).map((kib, step) => (kib - sizes[step]) / (STEPS[step + 1] - STEPS[step]))
  return { idle, perConnection, perFurther, cpu, waves, lost }
}

/** @typedef {Awaited<ReturnType<typeof measure>>} Figures */

/** @param {Figures} figures */
function rows({ idle, perConnection, perFurther, cpu, waves, lost }) {
  /** @type {[string, number][]} */
  const rows = [['MiB when idle', idle / 1024]]
  perConnection.forEach((kib, step) => rows.push([`KiB per connection at ${STEPS[step]}`, kib]))
  perFurther.forEach((kib, step) => rows.push([`KiB per further connection, up to ${STEPS[step + 1]}`, kib]))
  waves.forEach((kib, wave) => rows.push([`MiB in wave ${wave + 1} of ${CONNECTIONS}`, kib / 1024]))
  rows.push(['CPU µs per relayed message', cpu], ['Messages lost', lost])
  return rows
}

/**
 * @param {Figures} ours
 * @param {Figures} stock
 */
function targets(ours, stock) {
  const last = STEPS.length - 1
  return {
    'No message lost': ours.lost === 0,
    'At most 9 KiB per connection': ours.perConnection[last] <= 9,
    'At most a fifth of the memory per connection': ours.perConnection[last] <= stock.perConnection[last] / 5,
    'No more CPU per message': ours.cpu <= stock.cpu,
    'Memory grows linearly, within 10%': Math.max(...ours.perFurther) <= ours.perFurther[0] * 1.1,
    'Waves do not raise it, within 10%': Math.max(...ours.waves) <= ours.waves[0] * 1.1,
  }
}

const results = []
/** @type {Record<string, Record<string, number>>} */
const table = {}
for (const recipe of RECIPES) {
  console.error(`Measuring ${recipe.name}`)
  const server = await Subject.start(recipe)
  const figures = await measure(server, new Crowd(recipe.signal)).finally(() => server.stop())
  for (const [row, value] of rows(figures)) (table[row] ??= {})[recipe.name] = Number(value.toFixed(1))
  results.push(figures)
}
console.table(table)
for (const [target, isMet] of Object.entries(targets(results[0], results[1]))) {
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${target}`)
  if (!isMet) process.exitCode = 1
}
