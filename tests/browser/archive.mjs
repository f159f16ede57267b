// The archive that `./run package` makes.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { scratch } from './programs.mjs'

export const NEEDS_ARCHIVE = { skip: process.platform !== 'linux' && 'the archive is made only on Linux' }

/** Unpacks it as the docs say, and returns the directory. */
export function unpack(t) {
  const archive = process.env.NOUGHTS_ARCHIVE
  assert.ok(archive, 'Set NOUGHTS_ARCHIVE to what ./run package makes, or use ./run test browser.')
  const directory = scratch(t)
  execFileSync('tar', ['-xzf', archive, '--strip-components=1', '-C', directory])
  return directory
}
