//! A one-entry cache for each step of world generation, so that a step runs again only when its
//! inputs change.

use std::ops::Deref;
use std::sync::Arc;
use worldloom_runtime::error::Result;

/// An `Arc` that is compared by address. It equals only its own clones, so a step can cheaply tell
/// whether an earlier step's result has changed.
#[derive(Debug)]
pub struct ByAddress<T>(pub Arc<T>);

impl<T> ByAddress<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A step's last inputs, and the result that they gave.
pub struct Cached<Inputs, T> {
    last: Option<CacheEntry<Inputs, T>>,
}

pub struct CacheEntry<Inputs, T> {
    pub inputs: Inputs,
    pub result: ByAddress<T>,
}

impl<Inputs, T> Default for Cached<Inputs, T> {
    fn default() -> Self {
        Self { last: None }
    }
}

impl<Inputs: PartialEq, T> Cached<Inputs, T> {
    /// Returns the cached result if the inputs are unchanged. Otherwise runs `step` and caches its
    /// result.
    pub fn get(&mut self, inputs: Inputs, step: impl FnOnce(&Inputs) -> T) -> ByAddress<T> {
        self.update(inputs, |inputs, _| step(inputs))
    }

    /// Works like [`Self::get`], for a step that can reuse parts of its last run. Its result must
    /// not depend on whether it does.
    pub fn update(
        &mut self,
        inputs: Inputs,
        step: impl FnOnce(&Inputs, Option<&CacheEntry<Inputs, T>>) -> T,
    ) -> ByAddress<T> {
        if let Some(result) = self.lookup(&inputs) {
            return result;
        }
        let result = step(&inputs, self.last.as_ref());
        self.store(inputs, result)
    }

    /// Works like [`Self::get`], for a step that can fail. Errors are not cached.
    pub fn try_get(
        &mut self,
        inputs: Inputs,
        step: impl FnOnce() -> Result<T>,
    ) -> Result<ByAddress<T>> {
        match self.lookup(&inputs) {
            Some(result) => Ok(result),
            None => Ok(self.store(inputs, step()?)),
        }
    }

    fn lookup(&self, inputs: &Inputs) -> Option<ByAddress<T>> {
        match &self.last {
            Some(last) if last.inputs == *inputs => Some(last.result.clone()),
            _ => None,
        }
    }

    fn store(&mut self, inputs: Inputs, result: T) -> ByAddress<T> {
        let result = ByAddress::new(result);
        self.last = Some(CacheEntry {
            inputs,
            result: result.clone(),
        });
        result
    }
}
