//! An exercise and its rules.

pub(super) mod rubric;
