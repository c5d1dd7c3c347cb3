//! Lends JavaScript the module's memory, for its buffers.

use std::alloc::{Layout, alloc, dealloc};

const ALIGNMENT: usize = 8;

/// Returns null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn wl_allocate(size: usize) -> *mut u8 {
    match Layout::from_size_align(size.max(1), ALIGNMENT) {
        // SAFETY: the size is not 0.
        Ok(layout) => unsafe { alloc(layout) },
        Err(_) => std::ptr::null_mut(),
    }
}

/// `start` and `size` must be those of one allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_free(start: *mut u8, size: usize) {
    if let Ok(layout) = Layout::from_size_align(size.max(1), ALIGNMENT) {
        // SAFETY: the caller's promise.
        unsafe { dealloc(start, layout) };
    }
}
