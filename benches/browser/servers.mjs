// Starts the server of each page that is measured.

import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { fileURLToPath } from 'node:url'

/** @typedef {{ name: string, newRoom(): string, stop(): void }} Site */

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/**
 * @param {string} name
 * @param {string} command Prints its URL once it is listening.
 * @param {string[]} flags
 * @returns {Promise<Site>}
 */
function start(name, command, flags) {
  const child = spawn(command, flags, { stdio: ['ignore', 'pipe', 'inherit'] })
  const stop = () => void child.kill('SIGKILL')
  process.once('exit', stop)
  return new Promise((resolve, reject) => {
    let printed = ''
    child.once('error', reject)
    child.once('exit', () => reject(new Error(`the server of ${name} exited:\n${printed}`)))
    child.stdout.on('data', (chunk) => {
      const port = (printed += chunk).match(/http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\//)?.[1]
      if (port) resolve({ name, stop, newRoom: () => `http://127.0.0.1:${port}/#r${randomUUID().slice(-12)}` })
    })
  })
}

export async function startSites() {
  const server = process.env.NOUGHTS_SERVER ?? here('../../target/release/noughts')
  const [noughts, boardgame, webrtc] = await Promise.all([
    start('Noughts', server, ['--bind', '127.0.0.1', '--port', '0']),
    start('boardgame.io', process.execPath, [here('peers/boardgame/server.mjs')]),
    start('Bare WebRTC', process.execPath, [here('peers/webrtc/server.mjs')]),
  ])
  return { noughts, boardgame, webrtc }
}
