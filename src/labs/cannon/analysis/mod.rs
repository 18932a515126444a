//! Where does Euler go wrong, and what is the best shot?

pub(crate) mod par;
pub(crate) mod study;
