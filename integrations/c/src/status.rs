//! Turns errors and panics into status codes, and keeps each thread's last message.

use crate::pointers::Buffer;
use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(
    clippy::enum_variant_names,
    reason = "C has one namespace for them all"
)]
pub enum WlStatus {
    WlOk = 0,
    /// A pointer is null, or a number is out of range.
    WlBadArgument = 1,
    /// A handle is null, released or of another kind.
    WlBadHandle = 2,
    /// The size that is needed has been written.
    WlBufferTooSmall = 3,
    /// The world is damaged or too new, or one of its generators exceeds a limit.
    WlBadWorld = 4,
    /// A fault in the library.
    WlInternalError = 5,
}

pub struct Failure {
    pub status: WlStatus,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(status: WlStatus, message: impl ToString) -> Self {
        Self {
            status,
            message: message.to_string(),
        }
    }

    pub fn bad_argument(message: impl ToString) -> Self {
        Self::new(WlStatus::WlBadArgument, message)
    }
}

impl From<worldloom_core::Error> for Failure {
    fn from(error: worldloom_core::Error) -> Self {
        Self::new(WlStatus::WlBadWorld, error)
    }
}

thread_local! {
    static LAST_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs the body of an exported function.
pub fn guarded(body: impl FnOnce() -> Outcome) -> WlStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied());
        let message = format!("a fault in Worldloom: {}", cause.unwrap_or("unknown"));
        Err(Failure::new(WlStatus::WlInternalError, message))
    });
    match outcome {
        Ok(()) => WlStatus::WlOk,
        Err(Failure { status, message }) => {
            // While a thread ends, its message may be gone already.
            _ = LAST_MESSAGE.try_with(|last| last.replace(message));
            status
        }
    }
}

/// Returns an item of a list that the caller has numbered.
pub fn item<'a, T>(items: &'a [T], index: u32, what: &str) -> Outcome<&'a T> {
    items.get(index as usize).ok_or_else(|| {
        Failure::bad_argument(format!("there is no {what} {index}, of {}", items.len()))
    })
}

/// Gives the message of this thread's last error, in UTF-8. It never replaces that message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_error_message(
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    let message = LAST_MESSAGE.try_with(|last| last.borrow().clone());
    // SAFETY: the header's contract.
    let buffer = unsafe { Buffer::new(buffer, capacity, size) };
    match buffer.and_then(|buffer| buffer.put_text(&message.unwrap_or_default())) {
        Ok(()) => WlStatus::WlOk,
        Err(failure) => failure.status,
    }
}
