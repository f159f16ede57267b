// The bugs that `./run mutants` plants. `invariant` is a number from docs/architecture.md.

/** @typedef {{ invariant: number, what: string, file: string, from: string, to: string }} Bug */

/** @type {Bug[]} */
export const BUGS = [
  {
    invariant: 1,
    what: 'a move is taken with no signature',
    file: 'room/record.rs',
    from: 'return !self.has_moved(mark);',
    to: 'return true;',
  },
  {
    invariant: 2,
    what: 'a change that was lost is not sent again',
    file: 'authority/publisher.rs',
    from: 'it.to != peer.page || !is_lost(it)',
    to: 'it.to != peer.page || true || !is_lost(it)',
  },
  {
    invariant: 2,
    what: 'two equal owners both keep the room',
    file: 'authority/rivalry.rs',
    from: '!(is_owner && rival.came_first)',
    to: '!is_owner',
  },
  {
    invariant: 3,
    what: "a player drops their own moves for a new owner's older board",
    file: 'room/own_game.rs',
    from: 'true => table.merged(&self.game),',
    to: 'true => table.clone(),',
  },
  {
    invariant: 4,
    what: 'a result is counted twice, once signed and once in the ledger',
    file: 'room/draft/games.rs',
    from: 'return self.ended.push(game);',
    to: 'self.ended.push(game.clone());',
  },
  {
    invariant: 4,
    what: 'a result that is replaced stays counted',
    file: 'room/results.rs',
    from: 'self.count(&before, Score::minus, u32::wrapping_sub);',
    to: 'self.count(&before, |score, _| score, u32::wrapping_sub);',
  },
  {
    invariant: 5,
    what: 'the sender of a state is not checked',
    file: 'authority/peer.rs',
    from: 'reign().filter(|it| it.owner == from)',
    to: 'reign().filter(|it| it.owner == from || !self.liaison.is_owner())',
  },
  {
    invariant: 6,
    what: "an owner's outage earns the player to move no time",
    file: 'room/draft/attendance.rs',
    from: 'self.clocks.turn_left.max(TURN_GRACE)',
    to: 'self.clocks.turn_left',
  },
  {
    invariant: 7,
    what: 'a result is lost, because it is never stored',
    file: 'endpoint/keeper.rs',
    from: '&filings, has_changed',
    to: '&[], has_changed',
  },
  {
    invariant: 7,
    what: "an owner does not fetch its followers' results",
    file: 'endpoint/aside.rs',
    from: 'owner == room.me() || ',
    to: '',
  },
  {
    invariant: 8,
    what: 'an owner rules on an absence that it did not see',
    file: 'room/draft/attendance.rs',
    from: 'seen.contains(&id) || has_old_opponent',
    to: 'seen.contains(&id) || has_old_opponent || true',
  },
  {
    invariant: 8,
    what: 'a seat runs out while the server is down',
    file: 'authority/presence/state.rs',
    from: 'has_server: self.online_since().is_some(),',
    to: 'has_server: true,',
  },
  {
    invariant: 8,
    what: 'the player who stayed is the one who forfeits',
    file: 'room/draft/seating.rs',
    from: 'self.forfeit(absent, Reason::Left);',
    to: 'self.forfeit(absent.other(), Reason::Left);',
  },
  {
    invariant: 9,
    what: 'a follower takes its owner at its word about a game',
    file: 'room/replica.rs',
    from: 'true => self.is_genuine(game),',
    to: 'true => true,',
  },
  {
    invariant: 9,
    what: 'an owner believes a forfeit by a player that it saw in time',
    file: 'room/permit.rs',
    from: '!self.table.contradicts(copy)',
    to: 'true',
  },
  {
    invariant: 10,
    what: 'a misled newcomer is enough to unseat an owner',
    file: 'authority/rivalry.rs',
    from: '!is_followed && has_defector(theirs, mine)',
    to: '!is_followed && has_followers',
  },
]
