//! Backup 1: stored values in a text file. Frozen once released.
//!
//! ```text
//! Any words, for whoever opens the file.
//!
//! -----BEGIN NOUGHTS BACKUP 1-----
//! Each value and a full stop, wrapped at 76 columns
//! -----END NOUGHTS BACKUP OF 1234 CHARACTERS-----
//! ```

/// About 700,000 games.
pub const MAX_BACKUP_BYTES: usize = 250_000_000;

const VERSION: u32 = 1;
/// Mail leaves lines of this length alone.
const COLUMNS: usize = 76;

/// Why a file cannot be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupError {
    TooLarge,
    NotABackup,
    /// A later release made it.
    Newer,
    /// Its end, or a part of it, is missing.
    Cut,
}

pub fn write_backup(preface: &str, values: &[String]) -> String {
    let body: Vec<u8> = values
        .iter()
        .flat_map(|it| it.bytes().chain(*b"."))
        .collect();
    let mut file = format!("{preface}\n\n-----BEGIN NOUGHTS BACKUP {VERSION}-----\n");
    for line in body.chunks(COLUMNS) {
        file += &String::from_utf8_lossy(line);
        file.push('\n');
    }
    file + &format!(
        "-----END NOUGHTS BACKUP OF {} CHARACTERS-----\n",
        body.len()
    )
}

/// The values in a file. Each has its own checksum, so damage to one spares the rest.
///
/// # Errors
/// If it is not a whole backup of this version.
pub fn read_backup(file: &[u8]) -> Result<Vec<String>, BackupError> {
    if file.len() > MAX_BACKUP_BYTES {
        return Err(BackupError::TooLarge);
    }
    // This undoes a byte order mark, UTF-16, any line endings, wrapping, indenting and quoting.
    let counts = |byte: &&u8| byte.is_ascii_graphic() && **byte != b'>';
    let text: String = file
        .iter()
        .filter(counts)
        .map(|&it| char::from(it))
        .collect();
    let (_, rest) = (text.split_once("-----BEGINNOUGHTSBACKUP")).ok_or(BackupError::NotABackup)?;
    let (version, rest) = rest.split_once("-----").ok_or(BackupError::Cut)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => return Err(BackupError::Newer),
        _ => return Err(BackupError::NotABackup),
    }
    let (body, end) = (rest.split_once("-----ENDNOUGHTSBACKUPOF")).ok_or(BackupError::Cut)?;
    let length = end
        .split_once("CHARACTERS")
        .and_then(|it| it.0.parse().ok());
    match length {
        Some(length) if body.len() >= length => {
            Ok(body.split_terminator('.').map(Into::into).collect())
        }
        _ => Err(BackupError::Cut),
    }
}
