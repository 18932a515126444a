//! A list of values, each attached to a step and sorted by step.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AtStep<T> {
    pub step: usize,
    pub value: T,
}

#[derive(Clone, Debug)]
pub(super) struct StepList<T>(Vec<AtStep<T>>);

impl<T> StepList<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Steps must be added in order.
    pub(super) fn push(&mut self, step: usize, value: T) {
        self.0.push(AtStep { step, value });
    }

    pub(super) fn all(&self) -> &[AtStep<T>] {
        &self.0
    }

    /// The entries at or before `step`.
    pub(super) fn until(&self, step: usize) -> &[AtStep<T>] {
        let count = self.0.partition_point(|entry| entry.step <= step);
        &self.0[..count]
    }

    /// Replaces the entries after `step` with the entries of `other`.
    pub(super) fn replace_after(&mut self, step: usize, other: Self) {
        self.0.truncate(self.until(step).len());
        self.0.extend(other.0);
    }
}
