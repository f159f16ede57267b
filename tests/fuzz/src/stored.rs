//! Stored values of every format, and backup files.

use base64::prelude::*;
use noughts_core::formats::{
    Upgrade, decode, encode, key_of, peek, peek_secret, read_backup, write_backup,
};
use noughts_core::storage::backup::Backup;
use sha2::{Digest, Sha512};

use crate::{Target, from_hex, tagged};

pub const STORAGE: Target = Target {
    name: "storage",
    run: value,
    samples: values,
};
pub const BACKUPS: Target = Target {
    name: "backups",
    run: file,
    samples: files,
};

const BACKUP: &[u8] = include_bytes!("../../fixtures/backup-1.txt");

fn value(bytes: &[u8]) -> bool {
    let Some((&way, bytes)) = bytes.split_first() else {
        return false;
    };
    let mut older = Upgrade::new("room");
    let items = match way % 4 {
        0 => {
            let text = BASE64_STANDARD_NO_PAD.encode([bytes, &Sha512::digest(bytes)[..8]].concat());
            _ = (peek(&text), peek_secret(&text));
            decode(&text).into_iter().collect()
        }
        1 => older.player(&BASE64_STANDARD.encode(bytes)).items,
        2 => older.piece(&BASE64_STANDARD.encode(bytes)).items,
        _ => Upgrade::solos(&String::from_utf8_lossy(bytes)),
    };
    for item in &items {
        let text = encode(item);
        key_of(item, &text);
        assert_eq!(
            decode(&text).as_ref(),
            Some(item),
            "it could not be stored again"
        );
    }
    !items.is_empty()
}

fn values() -> Vec<Vec<u8>> {
    let current = read_backup(BACKUP).unwrap().into_iter().map(|text| {
        let bytes = BASE64_STANDARD_NO_PAD.decode(text).unwrap();
        tagged(0, &bytes[..bytes.len() - 8])
    });
    let older = [
        include_str!("../../fixtures/storage-v1.hex"),
        include_str!("../../fixtures/storage-v2.hex"),
    ];
    let older = older.into_iter().flat_map(from_hex).zip([1, 1, 2]);
    let solos = tagged(3, "LRD\u{104}\u{100}\n\nR");
    current
        .chain(older.map(|(bytes, way)| tagged(way, bytes)))
        .chain([solos])
        .collect()
}

fn file(bytes: &[u8]) -> bool {
    if let Ok(values) = read_backup(bytes) {
        assert_eq!(
            read_backup(write_backup("", &values).as_bytes()),
            Ok(values)
        );
    }
    Backup::read(bytes)
        .inspect(|it| drop((it.rooms(), it.new_games(&[]))))
        .is_ok()
}

fn files() -> Vec<Vec<u8>> {
    let values = read_backup(BACKUP).unwrap();
    let files = values.chunks(2).map(|some| write_backup("Private", some));
    files.map(String::into_bytes).collect()
}
