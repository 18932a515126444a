//! The shuffle exercise. `checker` judges a program's output, and `referee` runs the program.

pub(crate) mod checker;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod referee;
