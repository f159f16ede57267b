//! What the page says of a part that it fetches only when the player asks for it.

use super::model::Model;
use super::phrase::Phrase;

pub(super) const COMING: Phrase = Phrase("Getting ready…");
pub(super) const FAILED: Phrase = Phrase("That didn't load. Check your connection, and try again.");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Download {
    Coming,
    Came,
    Failed,
}

impl Model {
    pub fn hear_download(&mut self, download: Download) {
        match download {
            Download::Coming => self.whisper = Some(COMING),
            Download::Came => _ = self.whisper.take_if(|it| *it == COMING),
            Download::Failed => self.whisper = Some(FAILED),
        }
    }
}
