//! How the model changes, and what the browser must do about it.

use noughts_core::identity::Name;
use noughts_core::room::{Connection, Deed, Stage, Standing, View};
use noughts_core::session::{Command, Snapshot};
use noughts_core::storage::Setting;
use noughts_core::table::{Move, Request};
use noughts_games::rules::{Cell, Kind};

use super::cues::Moment;
use super::drawing::drawing;
use super::effect::Effect;
use super::intent::{Intent, Topic};
use super::message::Place;
use super::model::{Model, Question, Studying};
use super::payload::Payload;
use super::sheet::Sheet;
use super::solo::Solo;
use super::who::Who;
use super::{choice, download, grid};

/// Someone who plays a move this far into a game has no more need of its explanation.
const PLIES_TO_LEARN: u8 = 4;

impl Model {
    pub fn apply(&mut self, intent: Intent) -> Vec<Effect> {
        if !self.stays_in_sheet(&intent) {
            self.close();
        }
        if self.studying == Studying::Loading && intent != Intent::Fade {
            self.studying = Studying::No;
        }
        self.has_invited |= matches!(intent, Intent::Invite | Intent::Open(Sheet::Invitation));
        let mut effects = match self.would_walk_out(&intent) {
            true => self.put_question(Some(Question::WalkOut(self.view().game, intent))),
            false => self.carry_out(intent),
        };
        effects.extend(self.hesitation());
        effects.extend(self.end_of_welcome());
        effects
    }

    pub(super) fn carry_out(&mut self, intent: Intent) -> Vec<Effect> {
        let (game, is_solo) = (self.view().game, self.solo().is_some());
        let send = |command| vec![Effect::Send(command)];
        let ask = |request| send(Command::Ask(request));
        let (perform, view) = (|deed| send(Command::Do(deed)), self.view());
        match intent {
            Intent::Play(cell) | Intent::Aim(cell) if self.is_board_live() => {
                self.tap_first_move(cell)
            }
            Intent::Play(cell) => self.play(cell),
            Intent::Aim(cell) => self.aim_at(cell),
            Intent::Choose(kind) => self.choose(kind),
            Intent::TryAnotherGame => self.choose(choice::SUGGESTED),
            Intent::Open(sheet) => {
                self.open(sheet);
                match sheet {
                    Sheet::HowToPlay => self.meet().into_iter().collect(),
                    _ => Vec::new(),
                }
            }
            Intent::Close => Vec::new(),
            Intent::Fade => {
                self.refusal = None;
                // That one stays until the download has come, or failed.
                self.whisper.take_if(|it| *it != download::COMING);
                // A failure stays up, because it tells the player what to do instead.
                self.copied.take_if(|has_copied| *has_copied);
                Vec::new()
            }
            Intent::Read => perform(Deed::Read),
            Intent::Undo => self.change_solo(&Solo::undo),
            Intent::Hint => self.ask_for_hint(),
            Intent::ThinkAgain => self.change_solo(&|_| {}),
            Intent::PlayAgain if is_solo => self.change_solo(&Solo::restart),
            // Whoever asks for another game has seen how the last one ended.
            Intent::PlayAgain => [
                Command::Do(Deed::Read),
                Command::Ask(Request::PlayAgain(game)),
            ]
            .map(Effect::Send)
            .into(),
            Intent::Reset if is_solo => self.put_question(Some(Question::ResetSolo)),
            Intent::Reset => self.put_question(Some(Question::Reset(game))),
            Intent::Resign => self.put_question(Some(Question::Resign(game))),
            Intent::Confirm => self.confirm(),
            Intent::Cancel => self.cancel().into_iter().collect(),
            Intent::ClaimWin => ask(Request::ClaimWin(game)),
            Intent::Propose(motion) => perform(Deed::Propose(game, motion)),
            Intent::Accept => (view.proposal.iter())
                .flat_map(|it| perform(Deed::Accept(game, it.motion)))
                .collect(),
            Intent::Decline => (view.proposal.iter())
                .flat_map(|it| ask(Request::Decline(game, it.ply)))
                .collect(),
            Intent::Claim(id) => {
                let person = view.claimable.iter().filter(|it| it.id == id);
                let name = person.flat_map(|it| ask(Request::Rename(it.name.clone())));
                perform(Deed::Claim(id)).into_iter().chain(name).collect()
            }
            Intent::WithdrawClaim => (view.people.iter().filter(|it| it.is_you).map(|it| it.id))
                .chain(self.room.group.as_ref().and_then(|it| it.you))
                .take(1)
                .flat_map(|you| ask(Request::Doubt(you)))
                .collect(),
            Intent::Vouch(is_them) => (view.claimant.iter())
                .flat_map(|it| perform(Deed::Vouch(it.id, is_them)))
                .collect(),
            Intent::SendMove => self.send(Payload::Move),
            Intent::SendAgain => {
                let payload = self.introducing.unwrap_or(Payload::Invitation);
                self.close();
                self.send(payload)
            }
            Intent::UseAnotherDevice => send(Command::Depart),
            Intent::ContinueHere => send(Command::ContinueHere),
            Intent::CopyHandout => {
                (self.handout.iter().map(|it| Effect::Copy(it.1.clone()))).collect()
            }
            Intent::HostGroup => vec![Effect::Host],
            Intent::JoinGroup => self.join_group(),
            Intent::JoinByCode(typed) => self.try_code(&typed),
            Intent::AskToJoin => send(Command::Knock),
            // Only a group's page and the study have these, and each deals with its own.
            Intent::Group(_) | Intent::Study(_) => Vec::new(),
            Intent::Draft(length) => {
                self.draft = length;
                Vec::new()
            }
            Intent::Rename(name) => ask(Request::Rename(name)),
            Intent::RenameSide(side, name) => {
                let effect = Effect::Store(
                    [Setting::Left, Setting::Right][side as usize],
                    name.as_str().into(),
                );
                self.solos.names[side as usize] = Some(name);
                vec![effect]
            }
            Intent::Watch => ask(Request::Watch),
            Intent::Queue => ask(Request::Queue),
            Intent::WinnerStays(on) => ask(Request::WinnerStays(on)),
            Intent::TakeTurns => ask(Request::WinnerStays(true)),
            Intent::TurnLimit(limit) => ask(Request::TurnLimit(limit)),
            Intent::Match(rule) => ask(Request::Match(rule)),
            Intent::Leave => send(Command::Leave),
            Intent::Rejoin | Intent::OpenRoom => send(Command::Rejoin),
            Intent::JoinAsNew => {
                self.close();
                send(Command::JoinAsNew)
            }
            Intent::ContinueAs(id) => send(Command::ContinueAs(id)),
            Intent::PutBack => ask(Request::PutBack(game)),
            Intent::Resume => perform(Deed::Resume),
            Intent::BackUp => {
                self.open(Sheet::Backup);
                vec![Effect::BackUp]
            }
            Intent::YourGames => self.study(Place::Games),
            Intent::Puzzles => self.study(Place::Puzzles),
            Intent::Review => self.review(),
            Intent::Visit(room) => self.visit(&room),
            Intent::ResumeSolo(kind, level) => self.switch_table(&|solos| solos.open(kind, level)),
            Intent::Dismiss(topic) => {
                self.dismissed.push(topic);
                Vec::new()
            }
            Intent::React(reaction) => send(Command::React(reaction)),
            Intent::ToggleReactions => {
                self.hides_reactions = !self.hides_reactions;
                vec![Effect::switch(Setting::Reactions, !self.hides_reactions)]
            }
            Intent::NewRoom => vec![Effect::NewRoom],
            Intent::Reload => vec![Effect::Reload],
            Intent::Invite | Intent::Share => self.send(Payload::Invitation),
            Intent::Copy => vec![Effect::Copy(self.invitation.link.clone())],
            Intent::Solo(level) => self.start_solo(level),
            Intent::NextLevel => match self.solo().and_then(Solo::next_level) {
                None => Vec::new(),
                level => self.apply(Intent::Solo(level)),
            },
            // Someone who has left the room has nothing there to go back to.
            Intent::EndSolo if self.view().connection == Connection::Left => vec![Effect::NewRoom],
            Intent::JoinFriend | Intent::EndSolo => self.switch_table(&|solos| solos.turn_to(None)),
            Intent::ToggleNotifications if self.notifies == Some(true) => {
                self.notifies = Some(false);
                vec![Effect::switch(Setting::Notifications, false)]
            }
            Intent::ToggleNotifications => vec![Effect::AskToNotify],
            Intent::ToggleSound => {
                self.muted = !self.muted;
                vec![Effect::switch(Setting::Sound, !self.muted)]
            }
        }
    }

    /// Takes up the settings that `stored` gives.
    pub fn restore_settings(&mut self, stored: impl Fn(Setting) -> Option<String>) {
        self.is_introduced = stored(Setting::Introduced).is_some();
        let is_off = |setting| stored(setting).is_some_and(|it| it == "off");
        (self.muted, self.hides_reactions) = (is_off(Setting::Sound), is_off(Setting::Reactions));
        self.solos.names = [Setting::Left, Setting::Right].map(|side| Name::tidy(&stored(side)?));
        let met = stored(Setting::Met).unwrap_or_default();
        let is_met = |kind: &Kind| met.split(' ').any(|key| key == drawing(*kind).key());
        self.met = Kind::ALL.into_iter().filter(is_met).collect();
    }

    /// For a browser that has notifications. They are on only while it allows them too.
    pub fn offer_notifications(&mut self, are_on: bool) {
        self.notifies = Some(are_on);
    }

    pub fn hear_permission(&mut self, is_granted: bool) -> Vec<Effect> {
        (self.notifies, self.is_notifying_refused) = (Some(is_granted), !is_granted);
        vec![Effect::switch(Setting::Notifications, is_granted)]
    }

    pub fn shows(&self, room: &Snapshot) -> bool {
        self.room == *room
    }

    /// Takes in the latest from the room.
    pub fn show(&mut self, mut room: Snapshot) -> Vec<Effect> {
        for person in &mut room.view.people {
            person.reaction.take_if(|_| self.hides_reactions);
        }
        let View {
            can, game, stage, ..
        } = room.view;
        if (game, stage) != (self.view().game, self.view().stage) {
            self.refusal = None;
        }
        let (before, was_outside) = (Moment::of(self), self.is_outside());
        if self.solo().is_none() && (!can.play || room.view.board != self.view().board) {
            self.aim = None;
        }
        let link = |it: &Snapshot| it.departing.as_ref().map(|it| it.link.clone());
        let has_new_link = link(&room) != link(&self.room);
        let slide = std::mem::replace(&mut self.room, room).slide;
        // The letter that is on show follows a new name, and goes once there is none to send.
        self.handout = match self.handout.take() {
            Some((Payload::Device, _)) if has_new_link => None,
            shown => shown.and_then(|(payload, _)| Some((payload, self.link(payload)?))),
        };
        self.keep_sheet_in_step(before, was_outside);
        let (is_mid_game, is_solo) = (self.is_mid_game(), self.solo().is_some());
        // A question about a game that has ended is withdrawn.
        self.question.take_if(|question| match *question {
            Question::Reset(asked) => !can.reset || asked != game,
            Question::Resign(asked) => !can.resign || asked != game,
            Question::WalkOut(asked, _) => !is_mid_game || asked != game,
            Question::ResetSolo => !is_solo,
            Question::EndRound => can.change_settings,
        });
        self.note_people();
        self.welcome();
        let has_answered = !self.view().people.is_empty();
        let wish = self.wish.take_if(|_| has_answered);
        let proposal = wish.and_then(|kind| self.propose(kind));
        if has_new_link && self.room.departing.is_some() {
            self.hand_out(Payload::Device);
        }
        let study = self.follow_slide(slide);
        proposal
            .into_iter()
            .chain(self.hesitation())
            .chain(self.end_of_welcome())
            .chain(study)
            .collect()
    }

    fn note_people(&mut self) {
        let (view, left) = (&self.room.view, self.left());
        let was_here = self.sides != [None; 2];
        for person in &view.people {
            if person.is_you {
                self.you = Some(Who::of(view, person.id, &person.name));
            } else {
                self.has_had_company |= !person.is_away;
                let is_seated = matches!(person.standing, Standing::Playing(_));
                self.has_had_opponent |= is_seated && !person.is_away;
                if is_seated && was_here && !self.sides.contains(&Some(person.id)) {
                    self.newcomer = Some(person.id);
                }
            }
        }
        self.newcomer.take_if(|_| view.has_begun);
        if !view.people.is_empty() {
            self.sides = [left, left.other()].map(|mark| view.player(mark).map(|player| player.id));
        }
    }

    fn play(&mut self, cell: Cell) -> Vec<Effect> {
        let table = self.table();
        (self.refusal, self.aim) = (grid::refusal(&table, cell).map(|why| (cell, why)), None);
        if self.refusal.is_some() {
            return Vec::new();
        }
        // Whoever makes a move means to be this player.
        if !self.room.others.is_empty() && !self.dismissed.contains(&Topic::Others) {
            self.dismissed.push(Topic::Others);
        }
        let (game, ply) = (self.view().game, table.board.ply());
        let step = Request::Move(Move { game, ply, cell });
        let mut effects = match self.solo() {
            Some(_) => self.change_solo(&|solo| solo.place(cell)),
            None => vec![Effect::Send(Command::Ask(step))],
        };
        if ply >= table.dealt + PLIES_TO_LEARN {
            effects.extend(self.meet());
        }
        effects
    }

    fn aim_at(&mut self, cell: Cell) -> Vec<Effect> {
        if self.aim == Some(cell) || grid::refusal(&self.table(), cell).is_some() {
            return self.play(cell);
        }
        self.aim = Some(cell);
        Vec::new()
    }

    fn choose(&mut self, kind: Kind) -> Vec<Effect> {
        if let Some(computer) = self.solo().map(|solo| solo.computer()) {
            let mut effects = self.switch_table(&|solos| solos.open(kind, computer));
            effects.extend(self.propose(kind));
            return effects;
        }
        if self.view().stage == Stage::Waiting {
            return self.propose(kind).into_iter().collect();
        }
        vec![Effect::Send(Command::Ask(Request::Kind(kind)))]
    }

    /// Makes `kind` the room's game, as long as nobody else is at its table.
    fn propose(&mut self, kind: Kind) -> Option<Effect> {
        let view = &self.room.view;
        if view.people.is_empty() {
            self.wish = Some(kind);
        }
        let is_free = view.stage == Stage::Waiting && view.can.change_settings;
        is_free.then_some(Effect::Send(Command::Ask(Request::Kind(kind))))
    }

    /// Stops explaining the game on the board.
    fn meet(&mut self) -> Option<Effect> {
        self.met.push(choice::lesson(self, &self.table())?);
        let keys: Vec<_> = self.met.iter().map(|&kind| drawing(kind).key()).collect();
        Some(Effect::Store(Setting::Met, keys.join(" ")))
    }
}
