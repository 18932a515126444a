//! Defers Ctrl+C, SIGTERM and SIGHUP until the program has finished writing its files.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that was received, or 0.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program immediately, as it does by default.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While this guard exists, termination signals are only recorded. Dropping it raises the recorded
/// signal again, so that a shell sees the program was interrupted and stops its loop.
pub(crate) struct DeferredSignals(());

impl DeferredSignals {
    pub(crate) fn hold() -> Self {
        static REGISTER: Once = Once::new();
        IS_FATAL.store(false, SeqCst);
        REGISTER.call_once(|| {
            for &signal in stop_signals() {
                // If this fails, the signal still ends the program, but without cleaning up.
                _ = flag::register_conditional_default(signal, Arc::clone(&IS_FATAL));
                _ = flag::register_usize(signal, Arc::clone(&ARRIVED), signal as usize);
            }
        });
        Self(())
    }

    /// Calls `wake` when a signal arrives. The program then has a few seconds to exit by itself.
    #[cfg(unix)]
    pub(crate) fn on_signal(wake: impl FnOnce() + Send + 'static) {
        const GRACE_PERIOD: std::time::Duration = std::time::Duration::from_secs(12);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(stop_signals()) else {
            return;
        };
        _ = std::thread::Builder::new().spawn(move || {
            if Self::has_arrived() || signals.forever().next().is_some() {
                wake();
                std::thread::sleep(GRACE_PERIOD);
                end_if_signalled();
            }
        });
    }

    /// Windows cannot wait for a signal, so callers there must poll [`Self::has_arrived`].
    #[cfg(not(unix))]
    pub(crate) fn on_signal(_wake: impl FnOnce() + Send + 'static) {}

    pub(crate) fn has_arrived() -> bool {
        ARRIVED.load(SeqCst) != 0
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        IS_FATAL.store(true, SeqCst);
        end_if_signalled();
    }
}

fn end_if_signalled() {
    if DeferredSignals::has_arrived() {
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
        // Only Linux has that file. Elsewhere, assume `nohup` if the output is not a terminal.
        None => !std::io::stdout().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
