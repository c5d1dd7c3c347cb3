//! Remembers the last result of a step, so that it runs again only when its inputs change.

use std::ops::Deref;
use std::sync::Arc;
use worldloom_runtime::error::Result;

/// A shared value that is compared by address. It equals only its own clones, so a step can tell
/// at no cost whether an earlier step's result has changed.
#[derive(Debug)]
pub struct Same<T>(pub Arc<T>);

impl<T> Same<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A step's last inputs, and the result that they gave.
pub struct Cached<Inputs, T> {
    last: Option<CacheEntry<Inputs, T>>,
}

struct CacheEntry<Inputs, T> {
    inputs: Inputs,
    result: Same<T>,
}

impl<Inputs, T> Default for Cached<Inputs, T> {
    fn default() -> Self {
        Self { last: None }
    }
}

impl<Inputs: PartialEq, T> Cached<Inputs, T> {
    /// The last result if the inputs are unchanged, or else that of running `step` on them.
    pub fn get(&mut self, inputs: Inputs, step: impl FnOnce(&Inputs) -> T) -> Same<T> {
        if let Some(result) = self.lookup(&inputs) {
            return result;
        }
        let result = step(&inputs);
        self.store(inputs, result)
    }

    /// Like [`Self::get`], for a step that can fail. An error is not remembered.
    pub fn try_get(&mut self, inputs: Inputs, step: impl FnOnce() -> Result<T>) -> Result<Same<T>> {
        match self.lookup(&inputs) {
            Some(result) => Ok(result),
            None => Ok(self.store(inputs, step()?)),
        }
    }

    fn lookup(&self, inputs: &Inputs) -> Option<Same<T>> {
        match &self.last {
            Some(last) if last.inputs == *inputs => Some(last.result.clone()),
            _ => None,
        }
    }

    fn store(&mut self, inputs: Inputs, result: T) -> Same<T> {
        let result = Same::new(result);
        self.last = Some(CacheEntry {
            inputs,
            result: result.clone(),
        });
        result
    }
}
