//! Judges a program by its output alone, which the user pastes or gives as a file.

pub(crate) mod checker;
pub(crate) mod report;
mod source_code;
pub(crate) mod tokens;
