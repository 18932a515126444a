//! steplab steps, rewinds and explains five classic programming exercises.
//!
//! Most people want the program. This library offers its labs and replay files to other Rust code,
//! through the same actions and JSON as the command line.
//!
//! ```
//! let mut session = steplab::Session::new("exp", 7)?;
//! session.act("x 2; n 0; term 2")?;
//! assert!(session.json().contains(r#""sum":5.0"#));
//!
//! session.seek(session.steps() - 1);
//! assert!(session.json().contains(r#""sum":3.0"#));
//! # Ok::<(), steplab::Error>(())
//! ```

// Each of these imports only from those before it.
mod sim;

mod labs;

mod platform;

mod workbench;

mod views;

mod export;

mod app;

mod cli;

mod session;

pub use session::Session;
pub use sim::Error;

/// Runs the `steplab` program on this process's arguments, and gives its exit code.
#[must_use]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
