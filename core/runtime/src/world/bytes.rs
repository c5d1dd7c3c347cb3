//! Little-endian binary files that open with the stamp, a kind and a version.

use crate::STAMP;
use crate::error::{Error, Result};

pub fn header(kind: &str, version: u16) -> Vec<u8> {
    let mut bytes = format!("{STAMP}: {kind}\n").into_bytes();
    bytes.extend(version.to_le_bytes());
    bytes
}

pub fn push_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend((text.len() as u32).to_le_bytes());
    bytes.extend(text.as_bytes());
}

pub struct Reader<'a> {
    pub file: &'a str,
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn open(file: &'a str, bytes: &'a [u8], kind: &str, newest_version: u16) -> Result<Self> {
        let rest = bytes.strip_prefix(format!("{STAMP}: {kind}\n").as_bytes());
        let rest =
            rest.ok_or_else(|| Error::invalid(file, format!("is not a Worldloom {kind} file")))?;
        let mut reader = Self { file, rest };
        match u16::from_le_bytes(reader.array()?) {
            version if version > newest_version => Err(Error::invalid(
                file,
                format!("is format version {version}, from a newer Worldloom"),
            )),
            _ => Ok(reader),
        }
    }

    pub fn damaged(&self) -> Error {
        Error::invalid(self.file, "is cut short or damaged; build the world again")
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.damaged())
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (taken, rest) = self
            .rest
            .split_first_chunk()
            .ok_or_else(|| self.damaged())?;
        self.rest = rest;
        Ok(*taken)
    }

    pub fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    pub fn number(&mut self) -> Result<f32> {
        Some(f32::from_le_bytes(self.array()?))
            .filter(|number| number.abs() < 1e9)
            .ok_or_else(|| self.damaged())
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.count()?;
        String::from_utf8(self.take(length)?.to_vec()).map_err(|_| self.damaged())
    }

    pub fn finish(self) -> Result<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.damaged())
        }
    }
}
