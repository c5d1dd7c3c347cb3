//! Keeps what the caller holds handles to. A handle is a key and not an address, so a stale one can
//! be recognised.

use crate::status::{Failure, Outcome, WlStatus, guarded};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A world, a list of instances, a mesh, an image or a streamer.
pub type WlHandle = u32;

/// What a handle can stand for.
pub trait Held: Any + Send + Sync {
    /// For messages, such as "a mesh".
    const KIND: &'static str;
}

struct Entry {
    kind: &'static str,
    object: Arc<dyn Any + Send + Sync>,
}

struct Table {
    last: WlHandle,
    entries: BTreeMap<WlHandle, Entry>,
}

static TABLE: Mutex<Table> = Mutex::new(Table {
    last: 0,
    entries: BTreeMap::new(),
});

fn table() -> MutexGuard<'static, Table> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn hold<T: Held>(object: T) -> Outcome<WlHandle> {
    let mut table = table();
    let Some(handle) = table.last.checked_add(1) else {
        return Err(Failure::new(
            WlStatus::WlInternalError,
            "all the handles have been used",
        ));
    };
    table.last = handle;
    let entry = Entry {
        kind: T::KIND,
        object: Arc::new(object),
    };
    table.entries.insert(handle, entry);
    Ok(handle)
}

pub fn get<T: Held>(handle: WlHandle) -> Outcome<Arc<T>> {
    let table = table();
    let entry = table.entries.get(&handle).ok_or_else(|| unknown(handle))?;
    entry.object.clone().downcast().map_err(|_| {
        let message = format!("handle {handle} is {}, and not {}", entry.kind, T::KIND);
        Failure::new(WlStatus::WlBadHandle, message)
    })
}

fn unknown(handle: WlHandle) -> Failure {
    let message = match handle {
        0 => "the handle is null".into(),
        _ => format!("handle {handle} has been released, or was never given out"),
    };
    Failure::new(WlStatus::WlBadHandle, message)
}

/// Releases a handle of any kind. What was made from it stays usable.
#[unsafe(no_mangle)]
pub extern "C" fn wl_release(handle: WlHandle) -> WlStatus {
    guarded(|| {
        // It is dropped after the table is unlocked.
        let entry = table().entries.remove(&handle);
        entry.map(drop).ok_or_else(|| unknown(handle))
    })
}
