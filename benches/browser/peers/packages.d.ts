// What the benchmark uses of the packages that only it installs, so that `./run test` can check
// its types without them. These declarations apply whether or not the packages are there.

declare module 'esbuild' {
  export function build(options: object): Promise<{ outputFiles: { text: string }[] }>
}

declare module 'boardgame.io/core' {
  export const INVALID_MOVE: string
}

declare module 'boardgame.io/multiplayer' {
  export function SocketIO(): unknown
}

declare module 'boardgame.io/client' {
  export function Client(options: object): {
    playerID?: string
    matchData?: { isConnected?: boolean }[]
    moves: Record<string, (cell: number) => void>
    subscribe(listener: (state: { G: { cells: string[] }; isConnected: boolean } | null) => void): void
    start(): void
  }
  export class LobbyClient {
    joinMatch(game: string, match: string, player: { playerName: string }): Promise<object>
  }
}

declare module 'boardgame.io/internal' {
  export function createMatch(options: object): object
}

declare module 'boardgame.io/server' {
  type HttpServer = import('node:http').Server
  export function Server(options: object): {
    app: { use(middleware: Function): void; listen(...args: any[]): HttpServer }
    db: {
      fetch(match: string, parts: { metadata: true }): Promise<{ metadata?: object }>
      createMatch(match: string, content: object): Promise<void>
    }
    run(port: number): Promise<{ appServer: HttpServer }>
  }
}
