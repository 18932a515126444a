//! Pig as an exercise. `referee` plays a student's program.

#[cfg(not(target_arch = "wasm32"))]
pub(super) mod referee;
