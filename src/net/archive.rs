//! The archive: one IndexedDB store of text by key. It is opened afresh for each job, since a
//! browser may close a connection at any time.

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query, Transaction,
    TransactionMode, TransactionResult,
};
use noughts_core::storage::{Answer, Entry, Job};
use noughts_core::timing::ARCHIVE_PATIENCE;
use wasm_bindgen::JsValue;

const DATABASE: &str = "noughts";
const STORE: &str = "archive";

pub async fn run(job: Job) -> Answer {
    match job {
        Job::Read {
            prefix,
            after,
            limit,
        } => read_some(&prefix, &after, Some(limit)).await,
        Job::Write(entries) => write(&entries).await.map(|()| Vec::new()),
    }
}

/// Every entry whose key begins with `prefix`.
pub async fn read(prefix: &str) -> Answer {
    read_some(prefix, "", None).await
}

pub async fn write(entries: &[Entry]) -> Option<()> {
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    for (key, text) in entries {
        store.put(&text.into(), Some(&key.into())).ok()?;
    }
    finish(transaction).await
}

/// Removes every entry whose key begins with `prefix`.
#[allow(dead_code, reason = "only the study forgets a room")]
pub async fn remove(prefix: &str) -> Option<()> {
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    store.delete(range(prefix, "")?).ok()?;
    finish(transaction).await
}

async fn read_some(prefix: &str, after: &str, limit: Option<u32>) -> Answer {
    let (_transaction, store) = begin(TransactionMode::ReadOnly).await?;
    let keys = store
        .get_all_keys(Some(range(prefix, after)?), limit)
        .ok()?
        .into_future();
    let values = store
        .get_all(Some(range(prefix, after)?), limit)
        .ok()?
        .into_future();
    let text = |value: JsValue| value.as_string().unwrap_or_else(|| format!("{value:?}"));
    let entries = keys.await.ok()?.into_iter().zip(values.await.ok()?);
    Some(
        entries
            .map(|(key, value)| (text(key), text(value)))
            .collect(),
    )
}

fn range(prefix: &str, after: &str) -> Option<Query> {
    let (first, last) = (prefix.max(after), format!("{prefix}\u{ffff}"));
    Some(
        KeyRange::bound(&first.into(), &last.into(), Some(true), None)
            .ok()?
            .into(),
    )
}

async fn open() -> Option<Database> {
    let mut opening = Factory::new().ok()?.open(DATABASE, Some(1)).ok()?;
    opening.on_upgrade_needed(|event| {
        _ = (event.database()).map(|it| it.create_object_store(STORE, ObjectStoreParams::new()));
    });
    match select(
        opening.into_future(),
        TimeoutFuture::new(ARCHIVE_PATIENCE as u32),
    )
    .await
    {
        Either::Left((database, _)) => database.ok(),
        Either::Right(_) => None,
    }
}

async fn begin(mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
    let database = open().await?;
    let transaction = database.transaction(&[STORE], mode);
    // It stays open until the transaction is over.
    database.close();
    let transaction = transaction.ok()?;
    let store = transaction.object_store(STORE).ok()?;
    Some((transaction, store))
}

async fn finish(transaction: Transaction) -> Option<()> {
    (transaction.await.ok()? == TransactionResult::Committed).then_some(())
}
