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

#![cfg_attr(
    target_arch = "wasm32",
    allow(
        dead_code,
        unused_imports,
        reason = "some items are used only by the command line, which the browser build lacks"
    )
)]

// Each module imports only from the modules above it.
mod sim;

mod trace;

mod labs;

mod platform;

mod workbench;

#[cfg(not(target_arch = "wasm32"))]
mod runner;

mod grading;

mod views;

mod export;

mod app;

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(not(target_arch = "wasm32"))]
mod session;

#[cfg(not(target_arch = "wasm32"))]
pub use session::Session;
pub use sim::Error;

/// Runs the `steplab` program with this process's arguments, and returns its exit code.
#[cfg(not(target_arch = "wasm32"))]
#[must_use]
pub fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(exit_code) = platform::process::run_if_helper() {
        return exit_code;
    }
    cli::main()
}

/// Starts steplab in a web page, or in one of the page's Web Workers.
#[cfg(target_arch = "wasm32")]
#[must_use]
pub fn main() -> std::process::ExitCode {
    if !platform::serve_worker_tasks() {
        app::open();
    }
    std::process::ExitCode::SUCCESS
}
