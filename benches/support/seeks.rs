//! The time that a seek takes.

use std::time::Instant;

use steplab::Session;

pub(crate) fn slowest_seek_seconds(session: &mut Session) -> f64 {
    const SEEKS: usize = 20_000;
    /// A large prime scatters the seeks over the whole session.
    const STRIDE: usize = 104_729;
    let mut slowest: f64 = 0.0;
    for index in 0..SEEKS {
        let step = index * STRIDE % session.steps();
        // The best of three tries leaves out the scheduler's interruptions.
        let mut best = f64::MAX;
        for _ in 0..3 {
            let start = Instant::now();
            session.seek(step);
            best = best.min(start.elapsed().as_secs_f64());
        }
        slowest = slowest.max(best);
    }
    slowest
}
