//! Ctrl+C, SIGTERM and SIGHUP, put off until the files are in order.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that has come, or 0.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program on the spot, as it would have without us.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While this lives, a signal to stop is only noted. When it is dropped, the program ends by that
/// signal, which is how a shell knows to stop its loop.
pub(crate) struct HeldSignals(());

impl HeldSignals {
    pub(crate) fn hold() -> Self {
        static CATCH: Once = Once::new();
        IS_FATAL.store(false, SeqCst);
        CATCH.call_once(|| {
            for &signal in stop_signals() {
                // If this fails, the signal still ends the program, only less tidily.
                _ = flag::register_conditional_default(signal, Arc::clone(&IS_FATAL));
                _ = flag::register_usize(signal, Arc::clone(&ARRIVED), signal as usize);
            }
        });
        Self(())
    }

    /// Calls `wake` when a signal comes. The program then has a few seconds to end by itself.
    #[cfg(unix)]
    pub(crate) fn on_arrival(wake: impl FnOnce() + Send + 'static) {
        const PATIENCE: std::time::Duration = std::time::Duration::from_secs(12);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(stop_signals()) else {
            return;
        };
        _ = std::thread::Builder::new().spawn(move || {
            if Self::has_arrived() || signals.forever().next().is_some() {
                wake();
                std::thread::sleep(PATIENCE);
                end_if_signalled();
            }
        });
    }

    /// Windows has no way to wait for a signal, so there it is found by asking.
    #[cfg(not(unix))]
    pub(crate) fn on_arrival(_wake: impl FnOnce() + Send + 'static) {}

    pub(crate) fn has_arrived() -> bool {
        ARRIVED.load(SeqCst) != 0
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        IS_FATAL.store(true, SeqCst);
        end_if_signalled();
    }
}

fn end_if_signalled() {
    if HeldSignals::has_arrived() {
        _ = low_level::emulate_default_handler(ARRIVED.load(SeqCst) as c_int);
    }
}

fn stop_signals() -> &'static [c_int] {
    static SIGNALS: LazyLock<Vec<c_int>> =
        LazyLock::new(|| [SIGINT, SIGTERM].into_iter().chain(hang_up()).collect());
    &SIGNALS
}

/// SIGHUP, unless `nohup` has told the program to outlive its terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored = match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & (1 << (SIGHUP - 1)) != 0,
        // Only Linux tells. Elsewhere, `nohup` shows by taking the output away from the terminal.
        None => !std::io::stdout().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
