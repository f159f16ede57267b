//! Small drawings for buttons, in the pen of the text around them.

use leptos::prelude::*;

pub const BACK: &str = "M15 5l-7 7 7 7";
pub const BULB: &str = "M9 17c0-3-3-4-3-8a6 6 0 1 1 12 0c0 4-3 5-3 8zM10 21h4";
pub const CLOCK: &str = "M12 3a9 9 0 1 0 .1 0M12 7v5l3 2";
pub const CLOSE: &str = "M6 6l12 12M18 6 6 18";
pub const DEVICE: &str = "M7 3h10v18H7zM11 17.5h2";
pub const FLAG: &str = "M5 21V4q4-2 7 0t7 0v9q-4 2-7 0t-7 0";
pub const HELP: &str = "M12 3a9 9 0 1 0 .1 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 16.5v.1";
pub const LENS: &str = "M10.5 4a6.5 6.5 0 1 0 .1 0M15.5 15.5l5 5";
pub const LINK: &str = "M12 15V4M8 7l4-4 4 4M5 12v8h14v-8";
pub const LIST: &str = "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1";
pub const MENU: &str = "M4 6.5q8-1 16 0M4 12h16M4 17.5q8 1 16 0";
pub const PENCIL: &str = "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4";
pub const PEOPLE: &str =
    "M9 4a3.5 3.5 0 1 0 .1 0M2 20q0-6 7-6t7 6M16 4.5a3.5 3.5 0 0 1 0 6M19 14.5q3 1.5 3 5.5";
pub const PLUS: &str = "M12 5v14M5 12h14";
pub const ROBOT: &str = "M5 8h14v12H5zM12 8V4M2 12v4M22 12v4M9.5 12v1M14.5 12v1M9.5 16.5h5";
pub const SAVE: &str = "M12 4v11M8 11l4 4 4-4M5 20h14";
pub const SMILE: &str = "M12 3a9 9 0 1 0 .1 0M9 9.5v1M15 9.5v1M8.5 14.5q3.5 3.5 7 0";

/// `shape` is a path, 24 units square. With none it takes no room.
#[component]
pub fn Icon(shape: &'static str) -> impl IntoView {
    (!shape.is_empty()).then(|| {
        view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=shape /></svg> }
    })
}
