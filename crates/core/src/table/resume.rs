//! Whether a returning player's game takes the place of the one at the table.

use noughts_authority::counter::is_later;
use noughts_games::rules::{Board, Kind, Mark};

use super::play::Pace;
use super::request::Offer;
use super::state::{Away, MAX_MEMBERS, State};
use crate::identity::PlayerId;
use crate::results::{Record, Results};

impl State {
    pub fn gives_way_to(
        &self,
        who: PlayerId,
        Offer {
            game, round, pace, ..
        }: &Offer,
        results: &Results,
    ) -> bool {
        let table = &self.table;
        let Some(theirs) = game.terms.mark_of(who).map(Mark::other) else {
            return table
                .game
                .iter()
                .all(|it| self.is_superseded(it, game, who, results))
                && game.is_signed()
                && self.could_take(game, Mark::X, results);
        };
        let opponent = game.terms.player(theirs);
        if opponent == who || !self.could_take(game, theirs, results) {
            return false;
        }
        let seated = Mark::BOTH.map(|mark| self.player(mark));
        let persons = results.persons();
        let is_seated = |id| seated.iter().flatten().any(|it| persons.are_one(it.id, id));
        let is_empty = !table.has_begun() && !is_later(table.round, *round) && game.has_begun();
        if is_seated(who) && is_seated(opponent) {
            // A rematch or a Reset replaces the game that it follows. On one player's word, that is
            // allowed only where they could tap Reset now.
            let may_reset = !self.is_rotating() && (table.is_over() || !table.is_put_back);
            return is_empty
                || self.has_been_followed_by(game)
                || table.game.iter().any(|it| persons.carry_on(it, game))
                || (is_later(*round, table.round) && may_reset);
        }
        // The first takes up an invitation. The second has had an answer to theirs already.
        let is_first = table.game.is_none() && pace.is_by_post() && !game.is_over();
        let is_in_use = game.has_begun() || *pace != Pace::Live;
        if is_first || (is_in_use && table.pace.is_by_post() && self.is_unsigned_by(who)) {
            return true;
        }
        let is_held = |away: Away| away.is_witnessed && !away.has_lapsed;
        let has_both = seated
            .iter()
            .all(|it| it.is_some_and(|player| player.away.is_none_or(is_held)));
        let is_unused = is_empty && (is_seated(who) || !self.is_paired());
        let is_wanted = self.is_present(opponent) && game.has_sat_down(theirs) && !has_both;
        // Whoever answers an invitation cannot know how many came and went without playing.
        let is_answer = !table.has_begun() && pace.is_by_post() && is_seated(who) && !has_both;
        game.has_begun() && !game.is_over() && (is_unused || is_wanted || is_answer)
    }

    /// Someone who was sent other people's `game` may set it up only in place of one that nobody
    /// else is at: an earlier one of theirs, or the reader's own answer to an invitation.
    fn is_superseded(
        &self,
        table: &Record,
        game: &Record,
        who: PlayerId,
        results: &Results,
    ) -> bool {
        let is_further = is_later(game.terms.number, table.terms.number)
            || (game.has_begun() && !table.has_begun() && game.terms.number == table.terms.number);
        let is_answer = table.terms.mark_of(who).is_some()
            && !table.is_agreed()
            && table.terms.opening.follows.is_none();
        let is_replaced = match results.persons().play_both(table, game) {
            true => is_further,
            false => is_answer && game.is_agreed(),
        };
        let mut players = Mark::BOTH.into_iter().filter_map(|mark| self.player(mark));
        is_replaced
            && self.table.pace != Pace::Live
            && players.all(|it| it.id == who || it.away.is_some())
    }

    /// Whether the table's game has a seat for `who` that they never sat down in.
    fn is_unsigned_by(&self, who: PlayerId) -> bool {
        let game = self
            .table
            .game
            .as_ref()
            .filter(|it| it.terms.opening.follows.is_none());
        game.is_some_and(|it| {
            it.terms
                .mark_of(who)
                .is_some_and(|mark| !it.has_sat_down(mark))
        })
    }

    /// Whether both players have signed that they went on from the table's game to this one.
    pub fn has_been_followed_by(&self, game: &Record) -> bool {
        (game.is_agreed() && is_later(game.terms.number, self.table.round))
            || self.table.is_taken_back_in(game)
    }

    pub fn has_places_for(&self, game: &Record) -> bool {
        let is_new = |&mark: &Mark| self.member(game.terms.player(mark)).is_none();
        self.roster.members.len() + Mark::BOTH.into_iter().filter(is_new).count() <= MAX_MEMBERS
    }

    /// Rules out what could never go on the table. `theirs` is the mark of the offerer's opponent.
    fn could_take(&self, game: &Record, theirs: Mark, results: &Results) -> bool {
        let table = &self.table;
        let is_being_played = table.is_under_way()
            && (table.attestation.iter()).any(|it| it.game == table.id() && it.moved == [true; 2])
            && !table.is_taken_back_in(game);
        // Unsigned moves could be anyone's invention, so they are kept away from signed ones, and
        // from an opponent who is here to offer a copy of their own.
        let is_new_room = table.round <= 1 && !table.has_begun();
        let is_believed = game.is_signed()
            || (game.terms.kind == Kind::Classic
                && !self.is_present(game.terms.player(theirs))
                && (table.is_unsigned() || is_new_room));
        let has_ended_elsewhere =
            !game.is_over() && results.copies(&game.terms).iter().any(Record::is_over);
        is_believed
            && self.could_be_signed(game, theirs, results)
            && !self.roster.is_tournament
            && self.has_places_for(game)
            && !(has_ended_elsewhere || results.is_forestalled(game) || is_being_played)
            && !table.contradicts(game)
            && table
                .game
                .as_ref()
                .is_none_or(|it| it.terms.id != game.terms.id)
    }

    /// An opening that the other player has not signed must be one that they could. Only they know
    /// what they tapped before they went, but a take-back is always signed first.
    fn could_be_signed(&self, game: &Record, theirs: Mark, results: &Results) -> bool {
        let table = &self.table;
        let may_be_take_back = game.terms.opening.follows.is_some_and(|id| {
            let on_table = table.game.iter().filter(|it| it.terms.id == id);
            match on_table.chain(results.with_id(id)).next() {
                Some(earlier) => earlier.terms.players == game.terms.players,
                None => !game.has_sat_down(theirs),
            }
        });
        game.is_binding()
            || !(self.is_present(game.terms.player(theirs)) || may_be_take_back)
            || Board::fair_openings(game.terms.kind).any(|it| it.moves() == game.opening())
            || table.game.iter().any(|it| {
                results.persons().carry_on(it, game)
                    || (it.terms.opening == game.terms.opening && it.opening() == game.opening())
            })
            || self
                .member(game.terms.player(Mark::X))
                .is_some_and(|it| it.first_move.iter().any(|it| [it.cell] == game.opening()))
    }
}
