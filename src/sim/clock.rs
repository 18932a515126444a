//! Turns passing time into whole ticks.

use std::fmt::{self, Display};
use std::time::Duration;

pub(crate) const TICK: Duration = Duration::from_millis(25);
pub(crate) const TICK_SECONDS: f64 = 0.025;

/// After a stall, the clock catches up by at most this much, so that the picture does not jump.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

/// Simulated time as a percentage of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    percent: u32,
}

impl Speed {
    pub(crate) const ALL: [Self; 7] = [
        Self { percent: 10 },
        Self { percent: 25 },
        Self { percent: 50 },
        Self { percent: 100 },
        Self { percent: 200 },
        Self { percent: 400 },
        Self { percent: 800 },
    ];

    /// Moves `offset` places along [`Speed::ALL`], stopping at either end.
    pub(crate) fn shifted(self, offset: isize) -> Self {
        let here = Self::ALL
            .iter()
            .position(|&speed| speed == self)
            .unwrap_or(0);
        let last = Self::ALL.len() - 1;
        let there = here.saturating_add_signed(offset).min(last);
        Self::ALL[there]
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self { percent: 100 }
    }
}

impl Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×", f64::from(self.percent) / 100.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub speed: Speed,
    /// Simulated time that does not yet add up to a whole tick.
    leftover: Duration,
}

impl Clock {
    /// Advances the clock by `elapsed` real time, and returns the number of ticks that are due.
    pub(crate) fn ticks_in(&mut self, elapsed: Duration) -> u32 {
        let real_time = elapsed.min(MAX_CATCH_UP);
        self.leftover += real_time * self.speed.percent / 100;
        let ticks = (self.leftover.as_nanos() / TICK.as_nanos()) as u32;
        self.leftover -= TICK * ticks;
        ticks
    }

    /// Real time until the next tick. It is capped so that a sleep is never mistaken for a stall.
    pub(crate) fn until_next_tick(&self) -> Duration {
        let simulated_time = TICK.saturating_sub(self.leftover);
        let real_time = simulated_time * 100 / self.speed.percent;
        real_time.min(MAX_CATCH_UP / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_has_forty_ticks_times_the_speed() {
        let ticks = Speed::ALL.map(|speed| {
            let mut clock = Clock {
                speed,
                ..Clock::default()
            };
            (0..100)
                .map(|_| clock.ticks_in(Duration::from_millis(10)))
                .sum::<u32>()
        });
        assert_eq!(ticks, [4, 10, 20, 40, 80, 160, 320]);
    }

    #[test]
    fn a_stall_catches_up_four_ticks_at_most() {
        assert_eq!(Clock::default().ticks_in(Duration::from_mins(1)), 4);
    }
}
