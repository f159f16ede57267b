//! The local player's side of a room: their key, their own copy of their game, the results that
//! they hold and what they have been told. No owner can write any of it.

use noughts_games::rules::{Cell, Mark};

use super::archive::Archive;
use super::consent;
use super::inbox::Inbox;
use super::letter::Invitation;
use super::memory::Memory;
use crate::identity::{PlayerId, Signature};
use crate::results::{Claim, GameResult, Motion, Reason, Record, Signer, Terms, Verdict, Weight};
use crate::table::{Move, News, Offer, Pace, Request, State};

pub struct Player {
    pub id: PlayerId,
    pub signer: Signer,
    pub memory: Memory,
    pub archive: Archive,
    pub inbox: Inbox,
    /// Some of their stored results are still to be read.
    pub has_backlog: bool,
    /// It waits until the page has joined, and knows whether the inviter is there.
    pub invitation: Option<Invitation>,
    /// One that came by link, and waits for their answer.
    pub claim: Option<Claim>,
}

impl Player {
    pub fn new(signer: Signer) -> Player {
        let id = signer.identity.id();
        Player {
            id,
            archive: Archive::new(id, &signer.room),
            signer,
            memory: Memory::default(),
            inbox: Inbox::default(),
            has_backlog: false,
            invitation: None,
            claim: None,
        }
    }

    /// Whether their own copy is the table's, and so one to make a move in.
    pub fn is_level_with(&self, state: &State) -> bool {
        let copies = self.own_game().zip(state.table.game.as_ref());
        copies.is_some_and(|(own, table)| {
            own.is_same_game(table)
                && own.board == table.board
                && !own.is_over()
                && own
                    .terms
                    .mark_of(self.id)
                    .is_some_and(|it| own.has_sat_down(it))
        }) && self.ending_held(state).is_none()
    }

    pub fn play(&mut self, state: &State, cell: Cell) {
        self.memory.is_move_unseen = state.has_absent_player();
        self.inbox.read();
        if let Some(own) = &mut self.memory.own_game {
            own.play(&self.signer, cell);
        }
    }

    /// It must be permitted.
    pub fn propose(&mut self, state: &State, motion: Motion) {
        self.memory.is_move_unseen |= state.has_absent_player();
        if let Some(own) = &mut self.memory.own_game {
            own.propose(&self.signer, motion);
        }
    }

    /// Completes the other player's proposal in their own copy, which must be level with the table's.
    pub fn accept(&mut self, state: &State) -> Option<()> {
        let (own, proposal) = (
            self.memory.own_game.as_mut()?,
            state.table.talks.open.as_ref()?,
        );
        let (before, after) = (own.accept(&self.signer, proposal)?, own.game.clone());
        self.memory.is_move_unseen = state.has_absent_player();
        self.learn(state, if after.is_over() { &after } else { &before }, false);
        Some(())
    }

    /// Their move that the table has yet to show.
    pub fn pending_move(&self, state: &State) -> Option<Move> {
        state.check_turn(self.id).ok()?;
        (self.memory.own_game.as_ref()?).ahead_of(state.table.game.as_ref()?)
    }

    /// Gives up the signed game under way, if there is one. It counts whether or not anyone hears.
    pub fn concede(&mut self, state: &State, reason: Reason) -> Option<GameResult> {
        let is_open = self.ending_held(state).is_none();
        let own = self.memory.own_game.as_mut().filter(|_| is_open)?;
        own.concede(&self.signer, reason).then_some(())?;
        let game = own.game.clone();
        self.memory.is_move_unseen = state.has_absent_player();
        self.learn(state, &game, false);
        state.result_of(&game)
    }

    /// Takes in a genuine record. `is_news` if they did not see it end.
    pub fn learn(&mut self, state: &State, record: &Record, is_news: bool) {
        self.archive.add(record, state, &mut self.inbox, is_news);
        self.archive.count_pair(state);
    }

    pub fn is_genuine(&self, state: &State, record: &Record) -> bool {
        let held = self.archive.results().copies(&record.terms).first();
        record.is_genuine(
            &self.signer.room,
            &[state.table.game.as_ref(), self.own_game(), held],
        )
    }

    /// Whether an unsigned game shows a move of theirs that they never made.
    pub fn is_misquoted_in(&self, game: &Record) -> bool {
        let own = self.own_game().filter(|own| own.is_same_game(game));
        let made = own.map_or(&[][..], |own| own.board.moves());
        let mark = game.terms.mark_of(self.id);
        let mut moves = game.board.moves().iter().enumerate();
        moves.any(|(ply, cell)| Some(Mark::of_ply(ply)) == mark && made.get(ply) != Some(cell))
    }

    /// What they hold that the state may lack, in the order in which to offer it.
    pub fn offers(&self, state: &State) -> [Option<Request>; 5] {
        let (ledger, own) = (&self.memory.ledger, self.memory.own_game.as_ref());
        let [pace, proposal] = own.map(Offer::remarks).unwrap_or_default();
        [
            // First, or a game that it has counted might be finished again.
            (state.lacks(self.id, ledger)).then(|| Request::Ledger(ledger.clone())),
            match state.table.game.as_ref().filter(|it| self.disowns(it)) {
                Some(game) => Some(Request::Reset(game.terms.id)),
                None => (self.ending_held(state)).map(|it| Request::Game(Box::new(it.clone()))),
            },
            own.and_then(|own| own.request(state.table.game.as_ref())),
            pace,
            proposal,
        ]
    }

    /// Their warrant for the game at the table, if `owner` needs one.
    pub fn warrant(&self, state: &State, owner: PlayerId) -> Option<Request> {
        let game = (state.table.game.as_ref()).filter(|it| it.is_signed() && !it.is_over())?;
        let held = state.table.warrants[game.terms.mark_of(self.id)? as usize];
        (held.is_none() && owner != self.id)
            .then(|| Request::Warrant(game.terms.id, game.warrant(&self.signer, owner)))
    }

    /// Whether `who` has signed this for them, as the owner of the game at the table.
    pub fn is_warrant(&self, state: &State, who: PlayerId, warrant: &Signature) -> bool {
        state.table.game.as_ref().is_some_and(|game| {
            let mark = game.terms.mark_of(who);
            mark.is_some_and(|by| game.is_warrant(&self.signer.room, by, self.id, warrant))
        })
    }

    /// Whether they and `other` have each signed a move against the other.
    pub fn has_played_with(&self, other: PlayerId) -> bool {
        self.archive.has_opponent(other)
            || self.own_game().and_then(|it| it.opponent_of(self.id)) == Some(other)
    }

    /// Brings their records into line with a new state. `is_news` if they have been out of touch.
    pub fn follow(&mut self, state: &State, is_news: bool) {
        self.archive.follow(state, &mut self.inbox, is_news);
        let ledger = &mut self.memory.ledger;
        if self.memory.is_carried_over && !state.lacks(self.id, ledger) {
            ledger.catch_up(&state.roster.ledger, self.id);
            ledger.last = state.roster.ledger.last.or(ledger.last);
        }
        let own = self.memory.own_game.take();
        self.memory.own_game = own.and_then(|own| self.carry_on(own, state, is_news));
        self.take_seat(state);
        let on_table = state.table.game.as_ref().map(|it| it.terms);
        self.memory.interrupted.retain(|&it| Some(it) != on_table);
        self.archive.count_pair(state);
    }

    /// Makes the table's game their own, if they have no other. One with moves of theirs waits for
    /// the stored results, since they may have finished it and must not sign another move.
    pub fn take_seat(&mut self, state: &State) {
        let may_be_over = |game: &Record| {
            let mark = game.terms.mark_of(self.id);
            self.has_backlog && mark.is_some_and(|it| game.has_moved(it))
        };
        if self.memory.own_game.is_none() {
            self.memory.own_game = Offer::of(state, self.id)
                .filter(|it| !self.disowns(&it.game) && !may_be_over(&it.game));
        }
        let is_willing = (self.own_game()).is_some_and(|game| self.agrees_to(game));
        if let Some(own) = self.memory.own_game.as_mut().filter(|_| is_willing) {
            let was_proposal = own.game.is_over() && !own.game.is_binding();
            own.sit_down(&self.signer);
            if own.game.has_begun() {
                self.memory.first_move = None;
            }
            if let Some(game) = was_proposal.then(|| own.game.clone()) {
                self.learn(state, &game, false);
            }
        }
    }

    /// Whether they have sat down to `game`, or would.
    pub fn agrees_to(&self, game: &Record) -> bool {
        game.terms.mark_of(self.id).is_some_and(|mark| {
            game.has_sat_down(mark)
                || consent::is_given(game, mark, &self.memory, self.archive.results())
        })
    }

    /// The latest of their interrupted games that could have the table back now.
    pub fn resumable(&self, state: &State) -> Option<Offer> {
        let results = self.archive.results();
        let offer = |terms: &Terms| {
            let Verdict::Unfinished(game) = results.verdict(terms)? else {
                return None;
            };
            let opponent = terms.player(terms.mark_of(self.id)?.other());
            let offer = Offer {
                game: game.clone(),
                round: state.table.round.wrapping_add(1),
                names: state.players_of(game).map(|it| it.name),
                settings: state.roster.settings,
                // It may have been played by link, and the other may not be looking.
                pace: Pace::AfterLink,
                proposal: None,
            };
            let is_here = results
                .persons()
                .keys(opponent)
                .any(|id| state.is_present(id));
            // It would be counted before the games of a match that they have played since.
            let is_overtaken = || {
                let last = results.between(terms.ids()).pop();
                last.is_some_and(|it| it.terms.first_to > 0 && it.terms.number > terms.number)
            };
            // With no clock it could keep the queue waiting.
            let is_free = !state.table.has_begun() && !state.is_rotating();
            (is_here && is_free && !is_overtaken() && state.gives_way_to(self.id, &offer, results))
                .then_some(offer)
        };
        self.memory.interrupted.iter().rev().find_map(offer)
    }

    /// Makes that their own game, which then reaches the table like any that it lacks.
    pub fn resume(&mut self, state: &State) {
        if let Some(offer) = self.resumable(state) {
            self.memory.own_game = Some(offer);
        }
    }

    pub fn own_game(&self) -> Option<&Record> {
        self.memory.own_game.as_ref().map(|own| &own.game)
    }

    /// An unsigned game is not to be played if this page holds it signed, or if it is given out
    /// as theirs though they have never played without signatures.
    fn disowns(&self, game: &Record) -> bool {
        let is_foisted = !self.memory.is_carried_over && game.terms.mark_of(self.id).is_some();
        !game.is_signed()
            && (is_foisted
                || self
                    .archive
                    .results()
                    .with_id(game.terms.id)
                    .next()
                    .is_some())
    }

    /// How the game that the table shows as unfinished really ended, if they know.
    fn ending_held(&self, state: &State) -> Option<&Record> {
        let game = state.table.game.as_ref().filter(|it| !it.is_over())?;
        let mut copies = self.archive.results().with_id(game.terms.id);
        copies.find(|copy| copy.is_over() && copy.is_same_game(game))
    }

    /// Their copy is kept while it is of the table's game, or could take that game's place.
    fn carry_on(&mut self, mut own: Offer, state: &State, is_news: bool) -> Option<Offer> {
        if let Some(table) =
            state.table.game.as_ref().filter(|it| {
                it.is_same_game(&own.game) && (it.is_signed() || !own.game.is_signed())
            })
        {
            // A forfeit that has been withdrawn must not linger here.
            if own.game.weight() != Weight::Admitted {
                own.game.forfeit = None;
            }
            own.catch_up(table, state, self.id);
            if table.is_over() {
                // Even a winning move that the table never showed counts.
                self.learn(state, &own.game, false);
            }
        } else if !state.gives_way_to(self.id, &own, self.archive.results()) {
            self.put_away(own, state, is_news);
            return None;
        }
        Some(own)
    }

    fn put_away(
        &mut self,
        Offer {
            game, names, pace, ..
        }: Offer,
        state: &State,
        is_news: bool,
    ) {
        self.learn(state, &game, is_news);
        let table = state.table.game.as_ref();
        let is_replaced = table.is_some_and(|it| it.terms.opening.follows == Some(game.terms.id));
        if is_replaced || self.archive.results().is_forestalled(&game) {
            return;
        }
        let opponent = game.terms.mark_of(self.id).map(Mark::other);
        if let Some(inviter) = opponent.filter(|&it| pace.is_by_post() && !game.has_sat_down(it)) {
            let inviter = state.named(game.terms.player(inviter));
            let plays = |id| table.is_some_and(|it| it.terms.mark_of(id).is_some());
            if !plays(self.id) && plays(inviter.id) {
                return self.inbox.pin(News::Taken(inviter));
            }
        }
        let is_unfinished = match self.archive.results().verdict(&game.terms) {
            Some(verdict) => matches!(verdict, Verdict::Unfinished(_)),
            None => {
                game.has_begun()
                    && !game.is_over()
                    && state.roster.ledger.last != Some(game.terms.id)
            }
        };
        let news = self.inbox.news();
        let was_cleared = news
            .iter()
            .any(|it| matches!(it, News::Reset(_) | News::PutBack(_)));
        if !is_unfinished || was_cleared {
            return;
        }
        if game.terms.mark_of(self.id).is_some() && !state.roster.is_tournament {
            self.memory.note_interrupted(&game);
        }
        // If it has ended, its record is on the way.
        let has_ended = (state.table.last.as_ref()).is_some_and(|it| it.game == game.terms.id);
        if is_news && !has_ended {
            let [mut x, mut o] = state.players_of(&game);
            [x.name, o.name] = names;
            self.inbox.retract(&game.terms, None);
            self.inbox.pin(News::Dropped { x, o });
        }
    }
}
