//! Reads and writes the values of a built world's `.bin` files.
//!
//! Each file opens with a line of text that holds [`STAMP`] and the file's kind, and then a 16-bit
//! version. Everything is little-endian.

use crate::STAMP;
use crate::error::{Error, Result};
use glam::Vec3;

/// No valid file holds a number this large, so such a number means that the file is damaged.
pub(super) const MAX_MAGNITUDE: f32 = 1e9;

fn first_line(kind: &str) -> String {
    format!("{STAMP}: {kind}\n")
}

/// Appends values to a buffer.
#[derive(Default)]
pub(super) struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    /// Starts a file with a header that gives its kind and format version.
    pub fn with_header(kind: &str, version: u16) -> Self {
        let mut writer = Self::default();
        writer.bytes(first_line(kind).as_bytes());
        writer.bytes(&version.to_le_bytes());
        writer
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Writes a length or a count, in 32 bits.
    pub fn count(&mut self, count: usize) {
        self.bytes(&(count as u32).to_le_bytes());
    }

    #[inline]
    pub fn number(&mut self, number: f32) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn vector(&mut self, vector: Vec3) {
        for number in vector.to_array() {
            self.number(number);
        }
    }

    /// Writes bytes after their length.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.blob(text.as_bytes());
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Reads values from the front of a buffer, as [`Writer`] wrote them. Reading past the end is an
/// error.
pub(super) struct Reader<'a> {
    /// The file's name, for error messages.
    file: &'a str,
    rest: &'a [u8],
    /// The version in the file's header, or 0 if it has none.
    pub version: u16,
}

impl<'a> Reader<'a> {
    /// Reads bytes that have no header.
    #[inline]
    pub fn new(file: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            file,
            rest: bytes,
            version: 0,
        }
    }

    /// Checks a file's header, and reads on from there.
    pub fn open(file: &'a str, bytes: &'a [u8], kind: &str, newest_version: u16) -> Result<Self> {
        let Some(rest) = bytes.strip_prefix(first_line(kind).as_bytes()) else {
            return Err(Error::invalid(
                file,
                format!("is not a Worldloom {kind} file"),
            ));
        };

        let mut reader = Self::new(file, rest);
        let version = u16::from_le_bytes(reader.array()?);
        if version > newest_version {
            let message = format!("is format version {version}, from a newer Worldloom");
            return Err(Error::invalid(file, message));
        }
        Ok(Self { version, ..reader })
    }

    /// Returns the error to report for anything that a valid file would not hold.
    pub fn damaged(&self) -> Error {
        Error::invalid(self.file, "is cut short or damaged; build the world again")
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.damaged())
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((taken, rest)) = self.rest.split_first_chunk() else {
            return Err(self.damaged());
        };
        self.rest = rest;
        Ok(*taken)
    }

    pub fn byte(&mut self) -> Result<u8> {
        let [byte] = self.array()?;
        Ok(byte)
    }

    /// Reads a byte, and returns the option at that index.
    pub fn choice<T: Copy>(&mut self, options: &[T]) -> Result<T> {
        let index = usize::from(self.byte()?);
        options.get(index).copied().ok_or_else(|| self.damaged())
    }

    pub fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    /// Reads an `f32`. NaN, the infinities and huge values are errors.
    #[inline]
    pub fn number(&mut self) -> Result<f32> {
        let number = f32::from_le_bytes(self.array()?);
        if number.abs() < MAX_MAGNITUDE {
            Ok(number)
        } else {
            Err(self.damaged())
        }
    }

    pub fn vector(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.count()?;
        self.bytes(length)
    }

    /// Returns all that is still unread.
    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn text(&mut self) -> Result<String> {
        String::from_utf8(self.blob()?.to_vec()).map_err(|_| self.damaged())
    }

    /// Reads a count, and then that many items. It reserves no memory, since the count may be
    /// damaged.
    pub fn list<T>(&mut self, mut read_item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.count()? {
            items.push(read_item(self)?);
        }
        Ok(items)
    }

    /// Checks that nothing is left over.
    pub fn finish(self) -> Result<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.damaged())
        }
    }
}
