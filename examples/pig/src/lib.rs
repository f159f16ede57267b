//! Pig, for any number of players. Roll as often as you dare, and hold to bank what you have
//! rolled. A 1 loses it. The first to bank 50 wins.

use leptos::prelude::*;
use noughts_transport::browser::{Room, View};
use noughts_transport::{Connection, Context, Game, MAX_PLAYERS, Player};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

const GOAL: u32 = 50;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Pig {
    banked: [u32; MAX_PLAYERS],
    turn: usize,
    at_stake: u32,
    die: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Action {
    Roll,
    Hold,
    Restart,
}

impl Pig {
    fn winner(&self) -> Option<usize> {
        self.banked.iter().position(|&points| points >= GOAL)
    }

    /// Whose turn it is. Those who are away are passed over.
    fn current(&self, players: &[Player]) -> Option<usize> {
        let seats = (0..players.len()).map(|step| (self.turn + step) % players.len());
        seats.into_iter().find(|&seat| players[seat].is_here)
    }
}

impl Game for Pig {
    type Action = Action;

    fn play(&mut self, context: Context, action: &Action) -> Result<(), String> {
        let Context {
            player,
            players,
            random,
        } = context;
        match (action, self.winner()) {
            (Action::Restart, Some(_)) => *self = Pig::default(),
            (Action::Restart, None) => return Err("Nobody has won yet.".into()),
            (_, Some(_)) => return Err("The game is over.".into()),
            _ if self.current(players) != Some(player) => return Err("It is not your turn.".into()),
            (action, None) => {
                if self.turn != player {
                    (self.turn, self.at_stake) = (player, 0);
                }
                self.die = (*action == Action::Roll).then_some((random % 6) as u32 + 1);
                match self.die {
                    Some(1) => {}
                    Some(pips) => {
                        self.at_stake += pips;
                        return Ok(());
                    }
                    None => self.banked[player] += self.at_stake,
                }
                (self.turn, self.at_stake) = ((player + 1) % players.len(), 0);
            }
        }
        Ok(())
    }
}

fn status(view: &View<Pig>) -> String {
    let name = |seat| view.players.get(seat).map_or("", |it: &Player| &it.name);
    match (view.game.winner(), view.game.current(&view.players)) {
        _ if view.connection != Connection::Live => "Connecting…".into(),
        (Some(winner), _) => format!("{} wins!", name(winner)),
        (None, turn) if turn == view.me => "Your turn".into(),
        (None, turn) => format!("{} to roll", name(turn.unwrap_or(0))),
    }
}

fn draw(view: &View<Pig>) -> impl IntoView + use<> {
    let (game, turn) = (&view.game, view.game.current(&view.players));
    let rows = view.players.iter().zip(game.banked).enumerate();
    let rows = rows.map(|(seat, (player, points))| {
        let you = if Some(seat) == view.me { " (you)" } else { "" };
        let away = if player.is_here { "" } else { " (away)" };
        let text = format!("{}{you}{away}: {points}", player.name);
        view! { <li aria-current=(Some(seat) == turn).to_string()>{text}</li> }
    });
    view! {
        <p>"Invite people with " <a href=view.link.clone()>"this link"</a></p>
        <ol>{rows.collect_view()}</ol>
        <p id="status" role="status">{status(view)}</p>
        <p id="roll">{game.die.map(|pips| format!("Rolled {pips}. "))} {game.at_stake} " at stake"</p>
        <p role="alert">{view.refusal().map(String::from)}</p>
    }
}

#[wasm_bindgen(start)]
fn start() {
    mount_to_body(|| {
        let (view, set_view) = signal(View::<Pig>::default());
        let room = Room::join(move |latest| set_view.set(latest));
        let button = |label, action: Action| {
            let room = room.clone();
            view! { <button on:click=move |_| room.act(action.clone())>{label}</button> }
        };
        let buttons = [
            button("Roll", Action::Roll),
            button("Hold", Action::Hold),
            button("Play again", Action::Restart),
        ];
        view! {
            <h1>"Pig"</h1>
            <label>"Your name " <input on:change:target=move |event| room.rename(&event.target().value()) /></label>
            {move || view.with(draw)}
            {buttons}
        }
    });
}
