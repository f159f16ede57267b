//! Classic is drawn with nothing added.

use super::look::Drawing;
use crate::screen::phrase::Phrase;

pub struct Classic;

impl Drawing for Classic {
    fn key(&self) -> &'static str {
        "classic"
    }

    fn name(&self) -> Phrase {
        Phrase("Classic")
    }

    fn explanation(&self) -> Phrase {
        Phrase("Take turns to mark a square. Three in a line wins.")
    }

    fn picture(&self) -> &'static str {
        concat!(
            r#"<path d="M17 2 16 46M32 2l1 44M2 16l44 1M2 33l44-1"/>"#,
            r#"<path class="x" d="M4 4l8 8m0-8-8 8M21 21l7 7m0-7-7 7M37 37l8 8m0-8-8 8"/>"#,
            r#"<path class="o" d="M41 4a4 4 0 1 0 1 0M8 37a4 4 0 1 0 1 0"/>"#,
        )
    }
}
