//! The shuffle as an exercise. `checker` judges what a program prints, and `referee` plays the program.

pub(crate) mod checker;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod referee;
