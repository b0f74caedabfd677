//! When to make the next command, and how the game kept time.

use std::time::Duration;

use ticlock_net::{Stats, Time};
use ticlock_sim::TICS_PER_SECOND;

const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);
/// A stall says nothing about the clocks, so it must not move this one far.
const MAX_ERROR_MS: i32 = 250;
/// The share of an error that one tic corrects, as in their clients.
const GAIN: f64 = 0.01;
/// How many steps that were slept through are made up for.
const MAX_CATCH_UP: u32 = 4;

pub(super) struct Clock {
    step: Duration,
    pub next_step: Time,
    /// How many milliseconds the newest tic waited for the other players.
    pub latency: i16,
    first_and_last_run: Option<(Time, Time)>,
    commands_run: u32,
    total_delay: Duration,
}

impl Clock {
    pub fn new(first_step: Time, ticdup: u32) -> Self {
        Self {
            step: TIC * ticdup,
            next_step: first_step,
            latency: 0,
            first_and_last_run: None,
            commands_run: 0,
            total_delay: Duration::ZERO,
        }
    }

    /// Takes a step if one is due.
    pub fn tick(&mut self, now: Time) -> bool {
        let due = now >= self.next_step;
        if due {
            let oldest = now.saturating_sub(self.step * MAX_CATCH_UP);
            self.next_step = self.next_step.max(oldest) + self.step;
        }
        due
    }

    /// Whoever waits longer than the others do is ahead of them, and slows down.
    pub fn compare(&mut self, waited: Duration, others_latency: i16) {
        self.latency = waited.as_millis().try_into().unwrap_or(i16::MAX);
        let error = i32::from(self.latency) - i32::from(others_latency);
        let shift = Duration::from_secs_f64(f64::from(error.abs().min(MAX_ERROR_MS)) * GAIN / 1e3);
        self.next_step =
            if error > 0 { self.next_step + shift } else { self.next_step.saturating_sub(shift) };
    }

    /// Notes that a command, made `delay` ago, has been run.
    pub fn measure(&mut self, now: Time, delay: Duration, stats: &mut Stats) {
        let (first, last) = self.first_and_last_run.unwrap_or((now, now));
        stats.longest_stall = stats.longest_stall.max((now - last).saturating_sub(self.step));
        if now > first {
            let played = (self.step * self.commands_run).div_duration_f64(TIC);
            stats.tics_per_second = played / (now - first).as_secs_f64();
        }
        self.first_and_last_run = Some((first, now));
        (self.commands_run, self.total_delay) = (self.commands_run + 1, self.total_delay + delay);
        stats.input_delay_tics =
            self.total_delay.div_duration_f64(TIC) / f64::from(self.commands_run);
    }
}
