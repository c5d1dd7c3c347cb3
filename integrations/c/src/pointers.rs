//! Checks the caller's pointers once, so that the rest of each function is safe code.

use crate::status::{Failure, Outcome, WlStatus};
use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

fn not_null<T>(pointer: *const T, name: &str) -> Outcome<NonNull<T>> {
    NonNull::new(pointer.cast_mut())
        .ok_or_else(|| Failure::bad_argument(format!("`{name}` is null")))
}

/// Where one result goes.
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    /// `pointer` must be null or writable.
    pub unsafe fn new(pointer: *mut T, name: &str) -> Outcome<Self> {
        not_null(pointer, name).map(Self)
    }

    pub fn put(self, value: T) -> Outcome {
        // SAFETY: `new` was promised that it is writable.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }
}

/// Where a text or an array goes.
pub struct Buffer {
    /// `None` if only the size is wanted.
    start: Option<NonNull<u8>>,
    capacity: usize,
    size: Out<usize>,
}

impl Buffer {
    /// `start` must be null or have `capacity` writable bytes, and `size` be null or writable.
    pub unsafe fn new<T>(start: *mut T, capacity: usize, size: *mut usize) -> Outcome<Self> {
        if capacity > 0 {
            not_null(start, "buffer")?;
        }
        Ok(Self {
            start: NonNull::new(start.cast()),
            capacity,
            // SAFETY: the caller's promise.
            size: unsafe { Out::new(size, "size") }?,
        })
    }

    /// `T` must have no padding.
    pub fn put<T: Copy>(self, items: &[T]) -> Outcome {
        let size = size_of_val(items);
        self.size.put(size)?;
        let Some(start) = self.start else {
            return Ok(());
        };
        if size > self.capacity {
            let message = format!("the buffer has {} bytes, of {size} needed", self.capacity);
            return Err(Failure::new(WlStatus::WlBufferTooSmall, message));
        }
        // SAFETY: the buffer has room, and is the caller's own, so it does not overlap `items`.
        unsafe { std::ptr::copy_nonoverlapping(items.as_ptr().cast(), start.as_ptr(), size) };
        Ok(())
    }

    pub fn put_text(self, text: &str) -> Outcome {
        self.put(&[text.as_bytes(), &[0]].concat())
    }
}

/// `pointer` must be null or readable.
pub unsafe fn value_at<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    let pointer = not_null(pointer, name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { pointer.read_unaligned() })
}

/// `pointer` must be null or have `size` readable bytes.
pub unsafe fn bytes_at<'a>(pointer: *const u8, size: usize, name: &str) -> Outcome<&'a [u8]> {
    let pointer = not_null(pointer, name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(pointer.as_ptr(), size) })
}

/// `pointer` must be null or lead to a NUL.
pub unsafe fn text_at<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    let pointer = not_null(pointer, name)?;
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(pointer.as_ptr()) }.to_str();
    text.map_err(|_| Failure::bad_argument(format!("`{name}` is not UTF-8")))
}
