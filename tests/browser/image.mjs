// Builds a container image with Buildah, and runs it with no engine, since few build machines allow one.

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { scratch } from './programs.mjs'

/** Takes a service's `build` as Compose describes it. The image lasts as long as the test. */
export function buildImage(t, { context, dockerfile }) {
  const directory = scratch(t)
  const storage = ['--storage-driver=vfs', ...['root', 'runroot'].map((name) => `--${name}=${join(directory, name)}`)]
  const buildah = (...args) => execFileSync('buildah', [...storage, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim()

  // Only Docker's format has a place for the health check.
  buildah('build', '--format=docker', '--pull-never', '--tag=noughts', `--file=${join(context, dockerfile)}`, context)
  const { Docker, Manifest } = JSON.parse(buildah('inspect', '--type=image', 'noughts'))
  const { config, layers } = JSON.parse(Manifest)
  const root = buildah('mount', buildah('from', '--pull-never', 'noughts'))

  const enter = 'mount --bind -o ro "$1" "$1" && exec chroot --userspec="$0" "$@"'
  return {
    root,
    config: Docker.config,
    /** Its layers are not compressed. */
    bytes: layers.reduce((sum, { size }) => sum + size, config.size),
    /** The command line that runs this as the image's user, with the image read-only and no other file in sight. */
    inside: (command) => ['unshare', '--mount', 'sh', '-c', enter, Docker.config.User, root, ...command],
  }
}
