//! Turns passing time into whole ticks.

use std::fmt::{self, Display};
use std::time::Duration;

pub(crate) const TICK: Duration = Duration::from_millis(25);
pub(crate) const TICK_SECONDS: f64 = 0.025;

/// After a stall, the rest of the lost time is dropped, so that nothing jumps.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// Simulated time as a percentage of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(u32);

impl Speed {
    pub(crate) const ALL: [Self; 7] = [
        Self(10),
        Self(25),
        Self(50),
        Self(100),
        Self(200),
        Self(400),
        Self(800),
    ];

    /// The speed `notches` further along [`Speed::ALL`].
    pub(crate) fn shifted(self, notches: isize) -> Self {
        let here = Self::ALL
            .iter()
            .position(|&speed| speed == self)
            .unwrap_or(0);
        Self::ALL[here.saturating_add_signed(notches).min(Self::ALL.len() - 1)]
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(100)
    }
}

impl Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×", f64::from(self.0) / 100.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub speed: Speed,
    /// Simulated time that has not yet made a whole tick.
    leftover: Duration,
}

impl Clock {
    /// The number of ticks that fall due when `elapsed` real time has passed.
    pub(crate) fn ticks_in(&mut self, elapsed: Duration) -> u32 {
        self.leftover += elapsed.min(LONGEST_CATCH_UP) * self.speed.0 / 100;
        let ticks = (self.leftover.as_nanos() / TICK.as_nanos()) as u32;
        self.leftover -= TICK * ticks;
        ticks
    }

    /// Real time until the next tick, short enough that sleeping so long is not taken for a stall.
    pub(crate) fn until_next_tick(&self) -> Duration {
        (TICK.saturating_sub(self.leftover) * 100 / self.speed.0).min(LONGEST_CATCH_UP / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_holds_forty_ticks_times_the_speed() {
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
