// Starts a signalling server and reads its memory and CPU time from /proc.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

/** /proc counts CPU time in hundredths of a second. */
const MICROSECONDS_PER_TICK = 10_000

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {string} command
 * @property {string[]} flags
 * @property {string} health A URL that answers once the server is up.
 * @property {string} signal The URL to which a room's name is appended.
 */

export class Subject {
  /** @param {Recipe} recipe */
  static async start(recipe) {
    const subject = new Subject(recipe)
    for (let attempt = 0; attempt < 100; attempt++) {
      const isUp = await fetch(recipe.health).then(
        ({ ok }) => ok,
        () => false,
      )
      if (isUp) return subject
      await sleep(100)
    }
    await subject.stop()
    throw new Error(`${recipe.name} did not start`)
  }

  /** @param {Recipe} recipe */
  constructor({ command, flags }) {
    // matchbox_server logs every message by default, which would count against it.
    const env = { ...process.env, RUST_LOG: 'off' }
    this.process = spawn(command, flags, { env, stdio: ['ignore', 'ignore', 'inherit'] })
    this.exited = once(this.process, 'exit')
  }

  /** Resident memory, in KiB. */
  memory() {
    const status = readFileSync(`/proc/${this.process.pid}/status`, 'utf8')
    return Number(/VmRSS:\s*(\d+)/.exec(status)?.[1])
  }

  /** CPU time so far, in user and kernel mode, in microseconds. */
  cpu() {
    const stat = readFileSync(`/proc/${this.process.pid}/stat`, 'utf8')
    const [user, kernel] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 14)
    return (Number(user) + Number(kernel)) * MICROSECONDS_PER_TICK
  }

  /** Waits until the server has no work left from what was done to it. */
  async settle() {
    for (let before = -1, checks = 0; before !== this.cpu() && checks < 100; checks++) {
      before = this.cpu()
      await sleep(200)
    }
  }

  async stop() {
    this.process.kill('SIGKILL')
    await this.exited
  }
}
