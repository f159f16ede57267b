//! The scorekeeper of a tournament. It too knows only what each page showed.

use std::collections::HashMap;

use noughts_core::identity::PlayerId;
use noughts_core::results::{GameId, Reason};
use noughts_core::room::group_view::GroupView;
use noughts_core::room::{Connection, Stage, View};
use noughts_core::session::Snapshot;
use noughts_games::rules::Mark;

use super::network::Who;
use super::referee::Worth;

#[derive(Debug)]
struct Game {
    players: [PlayerId; 2],
    /// Each ending that one of its players was shown, and whether it was on the board.
    endings: Vec<(Worth, bool)>,
    has_moves: bool,
    /// A move that ended it on the board, whether or not the owner had it in time.
    last_move: Option<Worth>,
}

#[derive(Default)]
pub struct Arbiter {
    games: HashMap<GameId, Game>,
    /// The games that each player has been shown at their table, in order.
    histories: HashMap<PlayerId, Vec<GameId>>,
}

impl Arbiter {
    pub fn see(&mut self, who: Who, id: PlayerId, Snapshot { view, .. }: &Snapshot) {
        let (Some(x), Some(o), Some(_)) = (view.player(Mark::X), view.player(Mark::O), view.seat)
        else {
            return;
        };
        let players = [x.id, o.id];
        let game = (self.games.entry(view.game)).or_insert(Game {
            players,
            endings: Vec::new(),
            has_moves: false,
            last_move: None,
        });
        assert_eq!(game.players, players, "one game, two pairs of players");
        game.has_moves |= view.board.ply() > 0;
        if let Stage::Over { winner, reason } = view.stage {
            let ending = (Worth::of(winner), reason == Reason::Line);
            let moves: Vec<u8> = view.board.moves().iter().map(|it| it.0).collect();
            let on_board = if ending.1 { ending.0 } else { Worth::Nothing };
            if !game.endings.contains(&ending) {
                assert_eq!(Worth::of_board(view.board.kind(), &moves), on_board);
                game.endings.push(ending);
            }
        }
        // Someone at two tables would be shown one, then the other, then the first again.
        let history = self.histories.entry(id).or_default();
        if history.last() != Some(&view.game) && view.connection == Connection::Live {
            assert!(
                !history.contains(&view.game),
                "P{who} is back at a table that they had left"
            );
            history.push(view.game);
        }
    }

    pub fn note_click(&mut self, view: &View, cell: u8) {
        let moves: Vec<u8> = view
            .board
            .moves()
            .iter()
            .map(|it| it.0)
            .chain([cell])
            .collect();
        let worth = Worth::of_board(view.board.kind(), &moves);
        if let Some(game) = self
            .games
            .get_mut(&view.game)
            .filter(|_| worth != Worth::Nothing)
        {
            game.last_move = Some(worth);
        }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Every ending that a player saw counts, once. A game whose end neither saw may count either way.
    pub fn assert_points_are_right(&self, group: &GroupView) {
        for entry in group.entries.iter() {
            let (mut least, mut most) = (0, 0);
            let mut theirs = Vec::new();
            for (id, game) in self.games.iter().filter(|it| it.1.has_moves) {
                let Some(side) = game.players.iter().position(|&it| it == entry.standing.id) else {
                    continue;
                };
                let points = |&(worth, _): &(Worth, bool)| {
                    let [wins, draws, _] = worth.to(Mark::BOTH[side]);
                    2 * wins + draws
                };
                let certain = match game.endings[..] {
                    _ if game.last_move.is_some() => game.last_move.map(|it| (it, true)),
                    [only] => Some(only),
                    _ => None,
                };
                least += certain.as_ref().map_or(0, points);
                most += certain.as_ref().map_or(2, points);
                theirs.push((id, side, &game.endings));
            }
            let points = entry.standing.points;
            assert!(
                (least..=most).contains(&points),
                "{:?} has {points}, not {least} to {most}, from {theirs:?}",
                entry.name
            );
        }
    }
}
