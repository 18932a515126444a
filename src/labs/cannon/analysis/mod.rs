//! Analyses of the cannon: the fewest shots that win, and how accurate each integrator is.

pub(crate) mod par;
pub(crate) mod study;
