//! Which frozen type each live one is stored as.

use noughts_games::{engine, rules};

use super::freeze::{Freeze, same_fields, same_variants, wrappers};
use super::{item, storage2 as v2, storage3 as v3};
use crate::table::{book, charter, hall, minutes};
use crate::{identity, results, room, table};

wrappers! {
    rules::Cell = v2::Cell,
    identity::JoinCode = v3::JoinCode,
    identity::Key = v2::Key,
    identity::PlayerId = v2::PlayerId,
    identity::Signature = v2::Signature,
    results::GameId = v2::GameId
}

same_variants! {
    item::Item = v3::Item {
        Player(it), Game(it), SoloTable(it), SoloGame(it), Setting { name, value }, Unread(it),
        Vouch { room, vouch }
    }
    item::SoloResult = v3::SoloResult { LeftWon, RightWon, Draw }
    engine::Level = v3::Level { Easy, Medium, Hard }
    rules::Kind = v2::Kind { Classic, Ultimate, Five, Vanishing }
    rules::Mark = v2::Mark { X, O }
    table::LinkFault = v3::LinkFault { Damaged, Stale, Late }
    table::News = v3::News {
        Reset(by), PutBack(by), Left(who), StayedAway(who), NeverMoved(who), StoodUp(who),
        Rotated(who), Rematch(by), Dropped { x, o }, Resumed { x, o }, Result(it), Corrected(it),
        Unscored { x, o }, Chose(by, kind), Link(fault), ChoseMatch(by, wins), Declined(by, motion),
        TookBack(who), Vouched(who), Doubted(who), Taken(by), AlsoAnswered(who)
    }
    table::Place = v2::Place { Seated { mark, ticket }, Queued { ticket }, Watching, Left }
    table::Readiness = v2::Readiness { Ready, Solo, Undecided }
    results::Reason = v3::Reason { Line, Time, Resigned, Left, Called, Agreed }
    results::Motion = v3::Motion { Draw, TakeBack }
    table::Pace = v3::Pace { Live, AfterLink, Invited, ByLink }
    results::Backing = v3::Backing { Bare, Admitted(it), Claimed(it), Ruled(it), Agreed(it) }
    results::TermsVersion = v3::TermsVersion { First, Second }
    table::TurnLimit = v3::TurnLimit { Seconds10, Seconds30, Seconds60, None, Minutes3, Minutes10 }
    charter::Length = v2::Length { Minutes5, Minutes10, Minutes20 }
}

same_fields! {
    item::Filed = v3::Filed { room, record, reversals, filed_at }
    item::Player = v3::Player {
        secret, id, session, revision, saved_at, in_use, has_played, has_had_company, is_elsewhere, name
    }
    item::Saved = v3::Saved { player, room, score, memory, last_seen }
    item::SavedRoom = v3::SavedRoom { version, state, clocks, hall }
    item::SoloGame = v3::SoloGame {
        id, number, revision, computer, left, board, bare_result, is_helped, played_at
    }
    item::Unread = v3::Unread { room, key, text }
    noughts_authority::Version = v2::Version { epoch, seq }

    table::Away = v2::Away { order, said_goodbye, is_witnessed, has_lapsed }
    table::Countdowns = v3::Countdowns { turn_left, other_left, over_for, away_for; paused_for }
    table::Event = v3::Event { id, news }
    results::Forfeit = v3::Forfeit { loser, reason, backing }
    results::Ruling = v3::Ruling { owner, signature, warrant }
    results::GameResult = v3::GameResult { game, x, o, winner, reason }
    results::Ledger = v2::Ledger { finished, last, scores, forgotten }
    table::Member = v3::Member {
        id, key, name, place, away, readiness, has_moved, granted, first_move, claim
    }
    room::Memory = v3::Memory {
        own_game, interrupted, ledger, is_carried_over, seen, break_ms, is_move_unseen, first_move,
        first_moves, vouch, told, group
    }
    table::Named = v2::Named { id, name }
    table::Offer = v3::Offer { game, round, names, settings, pace, proposal }
    table::Roster = v3::Roster {
        owner, members, settings, tickets, ledger, is_server_lost, events, is_tournament
    }
    results::Score = v2::Score { wins, draws, losses }
    table::Settings = v3::Settings { winner_stays, turn_limit, kind, first_to, fair_openings }
    table::State = v3::State { roster, table }
    table::Table = v3::Table {
        game, round, grace_used, last, undo, is_put_back, attestation, pace, talks; warrants, pauses
    }
    results::Terms = v3::Terms { version, first_to, opening, id, number, kind, players }
    results::Opening = v3::Opening { moves, dealt, follows }
    results::Proposal = v3::Proposal { motion, by, ply, signature }
    results::Claim = v3::Claim { old, new, signature }
    results::Vouch = v3::Vouch { claim, voucher, signature }
    results::Series = v3::Series { first_to, wins }
    results::Tally = v3::Tally { players, until, score, series }
    table::FirstMove = v3::FirstMove { kind, cell }
    table::Talks = v3::Talks { open, made_at }
    table::Attestation = v2::Attestation { game, began_here, blameless, moved }
    table::Undo = v3::Undo { game, by, settings, left }

    charter::Approval = v2::Approval { id, name, signature }
    charter::Charter = v3::Charter {
        serial, format, round, host_plays, trusts_names, locked_to, removed, book
    }
    book::Book = v3::Book {
        name, lesson, screen, has_playoff, pauses, extra_minutes, rounds, names, welcomed, vacated
    }
    book::Gap = v3::Gap { who, first, last }
    book::Kept = v3::Kept {
        number, format, began_at, has_playoff, is_left_out, is_closed, games, gaps, placing
    }
    book::Lesson = v3::Lesson { code, began_at }
    book::Listed = v3::Listed { id, name, is_given }
    minutes::Minutes = v3::Minutes { round, followed_to, games, idle, playoff }
    minutes::Playoff = v3::Playoff { leaders, challengers, winners }
    charter::Format = v3::Format { kind, turn_limit, length }
    charter::Round = v3::Round { number, format, is_cut_short }
    charter::SignedCharter = v3::SignedCharter { charter, host, signature }
    hall::Entrant = v2::Entrant { id, name, approval, is_away, is_paused; claims }
    hall::HallChange = v3::Hall {
        whole_from, charter, elapsed, finished, minutes, entrants; gone, waiting, tables
    }
    hall::SavedHall = v3::SavedHall { hall, approvals }
}

impl Freeze<String> for identity::Name {
    fn freeze(&self) -> String {
        self.as_str().to_owned()
    }

    fn thaw(frozen: String) -> Option<Self> {
        frozen.try_into().ok()
    }
}

impl Freeze<v3::Board> for rules::Board {
    fn freeze(&self) -> v3::Board {
        v3::Board {
            kind: self.kind().freeze(),
            moves: self.moves().iter().map(Freeze::freeze).collect(),
        }
    }

    fn thaw(v3::Board { kind, moves }: v3::Board) -> Option<Self> {
        rules::Board::replay(Freeze::thaw(kind)?, &Vec::thaw(moves)?).ok()
    }
}

impl Freeze<v3::Record> for results::Record {
    fn freeze(&self) -> v3::Record {
        v3::Record {
            terms: self.terms.freeze(),
            moves: self.board.freeze().moves,
            signatures: self.signatures.freeze(),
            forfeit: self.forfeit.freeze(),
        }
    }

    fn thaw(frozen: v3::Record) -> Option<Self> {
        let (kind, moves) = (frozen.terms.kind, frozen.moves);
        Some(results::Record {
            terms: Freeze::thaw(frozen.terms)?,
            board: Freeze::thaw(v3::Board { kind, moves })?,
            signatures: Freeze::thaw(frozen.signatures)?,
            forfeit: Freeze::thaw(frozen.forfeit)?,
        })
    }
}
