//! Handles Ctrl+C, and the system's request to terminate. Either stops the program at once, unless
//! it is writing files. Then it first finishes them or removes them, so that nothing partial is left.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// Shells report a program that a signal stopped as this plus the signal's number.
const SIGNAL_STATUS_BASE: u8 = 128;

/// Whether a signal stops the program at once.
static MAY_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Makes the signals wait from now on, for a command that is about to write files. A second signal
/// still stops the program at once.
pub fn defer() {
    MAY_STOP.store(false, Ordering::SeqCst);
    for signal in [SIGINT, SIGTERM] {
        // These run in order. If one cannot be registered, the signal keeps its usual effect.
        _ = flag::register_conditional_default(signal, MAY_STOP.clone())
            .and_then(|_| flag::register(signal, MAY_STOP.clone()))
            .and_then(|_| flag::register_usize(signal, RECEIVED.clone(), signal as usize));
    }
}

/// Returns the program's exit status, if it has been asked to stop.
pub fn exit_status() -> Option<u8> {
    let signal = RECEIVED.load(Ordering::SeqCst) as u8;
    (signal != 0).then_some(SIGNAL_STATUS_BASE + signal)
}
