//! Counts draw calls, for the benchmarks.

use std::cell::Cell;

thread_local! {
    static DRAW_CALLS: Cell<usize> = const { Cell::new(0) };
}

pub fn count_draw_call() {
    DRAW_CALLS.set(DRAW_CALLS.get() + 1);
}

/// Returns the number of draw calls that this thread has made since the last call, and resets the
/// count.
pub fn take_draw_calls() -> usize {
    DRAW_CALLS.take()
}
