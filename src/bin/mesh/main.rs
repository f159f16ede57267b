//! WebRTC. A game starts on the relay, so this is a download of its own, which follows the first
//! state. `net/platform.rs` is the page's side, and both speak postcard.
#![cfg(target_arch = "wasm32")]

use js_sys::Function;
use noughts_core::formats::{append, take};
use noughts_transport::{ChannelId, browser};
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[wasm_bindgen]
extern "C" {
    /// `scripts/finish.sh` appends `rtc_guard.js` to this program's glue, which is not a module.
    #[wasm_bindgen(js_name = guardRtc)]
    fn guard_rtc() -> Function;
    /// Defined in `net/mesh.js`.
    #[wasm_bindgen(js_namespace = noughtsMesh)]
    fn report(id: u32, event: &[u8]);
}

#[wasm_bindgen]
pub struct Mesh(browser::Mesh);

#[wasm_bindgen]
impl Mesh {
    pub fn start() -> Mesh {
        Mesh(browser::Mesh::start(guard_rtc(), |id, event| {
            report(id.0, &append(Vec::new(), &event))
        }))
    }

    pub fn obey(&mut self, id: u32, mut order: &[u8]) {
        if let Some(order) = take(&mut order) {
            self.0.obey(ChannelId(id), order);
        }
    }
}

fn main() {}
