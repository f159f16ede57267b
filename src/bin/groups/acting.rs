//! Does in the browser what a group's own controls ask for.

use js_sys::{Date, Promise};
use leptos::prelude::*;
use noughts::screen::group::{self, GroupEffect, Report};
use noughts::screen::{Download, Intent};
use noughts_core::formats::append;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::ui::device;
use crate::ui::page::Page;

#[wasm_bindgen]
extern "C" {
    /// From workbook.js.
    #[wasm_bindgen(js_name = noughtsSaveWorkbook)]
    fn save_workbook(report: Vec<u8>, name: &str) -> Promise;
}

pub fn act(page: Page, intent: Intent) {
    let effect = group::apply(&mut page.model.write(), intent);
    match effect {
        Err(intent) => page.act(intent),
        Ok(GroupEffect::Plain(effects)) => {
            page.fade_toast();
            page.carry_out(effects);
        }
        Ok(GroupEffect::SaveCsv(report)) => {
            _ = device::download(&file_name(&report, "csv"), "text/csv", &report.csv())
        }
        Ok(GroupEffect::SaveWorkbook(report)) => spawn_local(async move {
            let saved = save_workbook(append(Vec::new(), &report), &file_name(&report, "xlsx"));
            page.hear_download(Download::Coming);
            let outcome = JsFuture::from(saved).await;
            page.hear_download(outcome.map_or(Download::Failed, |_| Download::Came));
        }),
        Ok(GroupEffect::OpenBigScreen) => {
            let link = format!("?screen{}", location().hash().unwrap_or_default());
            // With no opener it gets no copy of this tab's storage.
            _ = window().open_with_url_and_target_and_features(&link, "_blank", "noopener");
        }
    }
}

fn file_name(report: &Report, ending: &str) -> String {
    let date = report
        .at
        .map_or_else(Date::new_0, |at| Date::new(&(at as f64).into()));
    format!("{}-{}.{ending}", report.name, device::day_of(&date))
}
