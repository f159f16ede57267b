// Other programs that a test runs, and the files that they leave.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A directory that is removed once everything else that the test started has stopped. */
export function scratch(t) {
  const directory = mkdtempSync(join(tmpdir(), 'noughts-'))
  t.after(() => t.after(() => rmSync(directory, { recursive: true })))
  return directory
}

/** Runs a program until the test ends. `output` is all that it has printed, and `status` how it will exit. */
export function startProgram(t, [command, ...args], env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  const status = once(child, 'close').then(([code]) => code)
  const program = { process: child, output: '', status, stop: () => (child.kill(), status) }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (program.output += chunk))
  t.after(program.stop)
  return program
}
