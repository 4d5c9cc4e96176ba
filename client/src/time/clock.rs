//! The virtual clock.
//!
//! Time is a whole number of ticks, so sums are exact: ten timers of 0.1 s, or sixty frames, take
//! one second and not a rounding error more.

use std::cell::Cell;

/// A time since the game started, or a span.
pub(crate) type Ticks = u64;

/// Both a microsecond and a sixtieth of a second are whole numbers of ticks.
const TICKS_PER_SECOND: Ticks = 6_000_000;

pub(crate) const FRAME: Ticks = TICKS_PER_SECOND / 60;

/// The length of a frame, in seconds.
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

/// The game starts at noon on Thursday 1 October 2026. Player and realm both keep UTC.
const START: i64 = 1_790_856_000;

/// Negative spans and NaN count as none.
pub(crate) fn ticks(seconds: f64) -> Ticks {
    (seconds * TICKS_PER_SECOND as f64).round() as Ticks
}

pub(crate) fn seconds(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// Stands still during a frame, and moves only when the client is told to advance.
#[derive(Debug)]
pub struct Clock {
    now: Cell<Ticks>,
    /// Seconds by which the calendar was moved without time passing.
    shift: Cell<i64>,
}

/// Where a [`Clock`] stands. A reload does not turn it back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    now: Ticks,
    shift: i64,
}

impl Clock {
    pub(crate) fn at(Moment { now, shift }: Moment) -> Self {
        Self { now: now.into(), shift: shift.into() }
    }

    pub fn moment(&self) -> Moment {
        Moment { now: self.now.get(), shift: self.shift.get() }
    }

    /// `GetTime()`: seconds since the game started.
    pub fn now(&self) -> f64 {
        seconds(self.now.get())
    }

    /// `time()`: seconds since 1970.
    pub fn unix_time(&self) -> i64 {
        START + self.shift.get() + (self.now.get() / TICKS_PER_SECOND) as i64
    }

    /// The realm's hour and minute.
    pub fn time_of_day(&self) -> (u32, u32) {
        let minutes = (self.unix_time().rem_euclid(SECONDS_PER_DAY) / 60) as u32;
        (minutes / 60, minutes % 60)
    }

    /// Moves the calendar within the same day. `GetTime()` and timers are not affected.
    pub fn set_time_of_day(&self, hour: u32, minute: u32) {
        let wanted = (i64::from(hour) * 60 + i64::from(minute)) * 60;
        let current = self.unix_time().rem_euclid(SECONDS_PER_DAY);
        self.shift.set(self.shift.get() + wanted - current);
    }

    /// Makes a clock that has not run yet say that the game has, for so many seconds. The calendar stays.
    pub fn start_at(&self, uptime: u32) {
        self.advance(Ticks::from(uptime) * TICKS_PER_SECOND);
        self.shift.set(self.shift.get() - i64::from(uptime));
    }

    pub(crate) fn ticks(&self) -> Ticks {
        self.now.get()
    }

    pub(crate) fn advance(&self, span: Ticks) {
        self.now.set(self.now.get().saturating_add(span));
    }
}
