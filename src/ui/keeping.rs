//! The page's own dealings with storage: solo games and backups.

use js_sys::Uint8Array;
use noughts::screen::{BackupNews, backup_preface};
use noughts_core::formats::{BackupError, MAX_BACKUP_BYTES, SoloGame};
use noughts_core::session::Command;
use noughts_core::storage::backup::Backup;
use noughts_core::storage::{Store, backup, solos};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::device;
use crate::net::storage::Browser;
use crate::net::{self, archive};

thread_local! {
    static STORE: Store = Store::new(Browser::default());
}

pub fn store() -> Store {
    STORE.with(Store::clone)
}

pub async fn earlier_solos() -> Vec<SoloGame> {
    let mut games = solos::unarchived(&store());
    games.extend(archive::read(&solos::prefix()).await.unwrap_or_default());
    solos::earlier(&store(), &games)
}

pub async fn back_up() -> BackupNews {
    let mut games = backup::unarchived(&store());
    let archived = archive::read("").await;
    let news = match archived {
        Some(_) => BackupNews::Saved,
        None => BackupNews::SavedInPart,
    };
    games.extend(archived.unwrap_or_default());
    let file = backup::back_up(&store(), &games, &backup_preface());
    device::download(
        &format!("noughts-backup-{}.txt", device::today()),
        "text/plain",
        &file,
    );
    news
}

pub async fn restore(file: File) -> BackupNews {
    let backup = match read(file).await {
        Ok(backup) => backup,
        Err(error) => return BackupNews::Refused(error),
    };
    let mut held = backup::unarchived(&store());
    held.extend(archive::read("").await.unwrap_or_default());
    let games = backup.new_games(&held);
    let is_archived = archive::write(&games).await.is_some();
    let (rooms, damaged) = (backup.rooms(), backup.damaged);
    let is_kept =
        backup.merge(&store(), held) && (is_archived || backup::keep_locally(&store(), &games));
    net::send(Command::Restored(rooms));
    match (is_kept, damaged) {
        (false, _) => BackupNews::NoRoom,
        (true, 0) => BackupNews::Restored,
        (true, _) => BackupNews::RestoredInPart,
    }
}

async fn read(file: File) -> Result<Backup, BackupError> {
    if file.size() > MAX_BACKUP_BYTES as f64 {
        return Err(BackupError::TooLarge);
    }
    let bytes = JsFuture::from(file.array_buffer()).await;
    Backup::read(&Uint8Array::new(&bytes.map_err(|_| BackupError::NotABackup)?).to_vec())
}
