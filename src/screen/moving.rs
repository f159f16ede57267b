//! What each device says while a player moves from one to the other.

use noughts_core::session::Arriving;
use noughts_transport::Route;

use super::model::Model;
use super::phrase::{Phrase, fill};

/// The title and the note of a page that a device link has opened.
pub fn arrival(model: &Model) -> Option<[String; 2]> {
    let [title, note] = match model.room.arriving? {
        Arriving::Offered => [
            Phrase("Move to this device?"),
            Phrase(
                "Your name, seat and score come with you. Your other device will ask you to confirm.",
            ),
        ],
        Arriving::Waiting if model.room.route == Route::Offline => [
            Phrase("Waiting to connect"),
            Phrase("You're offline, or the server is. Still reconnecting…"),
        ],
        Arriving::Waiting => [
            Phrase("Waiting for your other device"),
            Phrase("Wake it, and go back to the page that made this link."),
        ],
        Arriving::Code(code) => {
            let note = Phrase("If your other device shows the same code, tap Hand over there.");
            return Some([
                fill(Phrase("Your code is {0}"), &[&u32::from(code)]),
                note.text(),
            ]);
        }
        Arriving::Dead => [
            Phrase("This link is no longer valid"),
            Phrase(
                "Such a link works once, for ten minutes. For a new one, tap Use another device on the device where you play.",
            ),
        ],
    };
    Some([title.text(), note.text()])
}
