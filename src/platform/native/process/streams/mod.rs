//! A running program's standard input and standard error. No call here waits longer than it is told
//! to, whether or not the program reads or writes.
//!
//! A marked program is asked thousands of small questions, so handing each to another thread would
//! take most of the time. Windows cannot poll these pipes, so it uses threads all the same.

#[cfg(unix)]
mod polled;
#[cfg(not(unix))]
mod threaded;

#[cfg(unix)]
pub(super) use self::polled::Streams;
#[cfg(not(unix))]
pub(super) use self::threaded::Streams;

/// A longer line is delivered in pieces.
const MAX_LINE_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 64 << 10;
