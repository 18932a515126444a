//! The error type of the whole crate.

use std::any::Any;
use std::fmt::{self, Display};

/// Why something was refused or failed.
///
/// The message is for the user: it says where the problem is, what caused it and how to fix it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Failure,
    /// The user cancelled the work, so no message needs to be shown.
    Cancellation,
}

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            kind: Kind::Failure,
        }
    }

    pub(crate) fn cancelled() -> Self {
        Self {
            message: "cancelled".to_owned(),
            kind: Kind::Cancellation,
        }
    }

    pub(crate) fn is_cancellation(&self) -> bool {
        self.kind == Kind::Cancellation
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Prefixes an error with its location, as in `game.steplab: action 3: ...`.
pub(crate) trait Context<T> {
    fn at<P: Display>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T, E: Display + Any> Context<T> for std::result::Result<T, E> {
    fn at<P: Display>(self, place: impl FnOnce() -> P) -> Result<T> {
        self.map_err(|cause| {
            let our_error = (&cause as &dyn Any).downcast_ref::<Error>();
            Error {
                message: format!("{}: {cause}", place()),
                kind: our_error.map_or(Kind::Failure, |error| error.kind),
            }
        })
    }
}

/// Returns early with an [`Error`], formatted like `format!`.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::sim::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use refuse;
