use std::sync::Arc;
use worldloom_runtime::error::Result;

/// The result of a step. It equals only itself, so later steps can compare their inputs at no cost.
#[derive(Debug)]
pub struct Same<T>(pub Arc<T>);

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

impl<T> std::ops::Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A step's last inputs and result.
pub struct Cached<Inputs, T>(Option<(Inputs, Same<T>)>);

impl<Inputs, T> Default for Cached<Inputs, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Inputs: PartialEq, T> Cached<Inputs, T> {
    fn known(&self, inputs: &Inputs) -> Option<Same<T>> {
        self.0
            .as_ref()
            .filter(|(earlier, _)| earlier == inputs)
            .map(|(_, result)| result.clone())
    }

    pub fn get(&mut self, inputs: Inputs, step: impl FnOnce() -> T) -> Same<T> {
        self.known(&inputs)
            .unwrap_or_else(|| self.0.insert((inputs, Same(step().into()))).1.clone())
    }

    pub fn try_get(&mut self, inputs: Inputs, step: impl FnOnce() -> Result<T>) -> Result<Same<T>> {
        self.known(&inputs)
            .map_or_else(|| step().map(|result| self.get(inputs, || result)), Ok)
    }
}
