//! Tries a join code.

use noughts::screen::DoorError;
use noughts_core::identity::{JoinCode, RoomName};
use noughts_core::session::door::{Caller, Heard};
use noughts_core::timing::DOOR_PATIENCE;
use noughts_transport::browser::wall_clock;

use super::keeping;
use crate::net::door::{Event, Line};

pub async fn try_code(code: JoinCode) -> Result<RoomName, DoorError> {
    let (mut line, caller) = (
        Line::open(code).ok_or(DoorError::Closed(None))?,
        Caller::new(&keeping::store()),
    );
    let until = wall_clock() + DOOR_PATIENCE;
    loop {
        match line
            .next(until.saturating_sub(wall_clock()).min(DOOR_PATIENCE))
            .await
        {
            Event::Note(from, note) => match caller.hear(&note) {
                Some(Heard::Reply(reply)) => line.send(&from, &reply),
                Some(Heard::Group(group)) => return Ok(group),
                None => {}
            },
            Event::Arrived(_) => {}
            Event::Closed(reason) => return Err(DoorError::Closed(reason)),
            Event::Silence => return Err(DoorError::NoAnswer),
        }
    }
}
