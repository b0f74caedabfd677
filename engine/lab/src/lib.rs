//! Experiments with the netcode: the real game and the real protocol, on a simulated network.
//!
//! - A [`Scenario`] says who plays, by which [`Model`], over what [`Link`]. A [`Lesson`] is one that
//!   is built in.
//! - Running it gives a [`Log`]. A [`Trial`] runs it bit by bit, and a [`Witness`] logs a real match.
//! - Its [`Knob`]s are the settings worth turning.
//! - A log gives [`Figures`], a [`Story`] and a [`Pcap`]; a [`Comparison`] sums up many.
//! - A [`SyncTest`] checks, with no network, that the game can be rolled back.
//!
//! ```text
//! Scenario -> Trial -> Log -+-> Figures, Comparison       numbers
//!                       ^   +-> Story                     a sentence for each event
//!        real match -> Witness    '-> diagram, report     SVG and HTML
//! ```
//!
//! Nothing here reads a clock, so the same scenario always gives the same bytes.
//!
//! ```
//! use ticlock_lab::Scenario;
//! use ticlock_sim::{Content, Patches};
//! use ticlock_wad_tools::{WadStack, builtin};
//!
//! let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default())?;
//! let scenario = Scenario::default().with("seconds", 5)?.with("round_trip_ms", 300)?;
//! let classic = scenario.clone().with("sync", "classic")?.run(&content)?;
//! let lockstep = scenario.run(&content)?;
//! assert!(classic.figures()[0].tics_per_second < lockstep.figures()[0].tics_per_second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod games;
mod lessons;
pub mod log;
mod measure;
mod pcap;
mod report;
mod scenario;
mod story;
mod synctest;
mod table;
mod trial;

pub use compare::{Comparison, Outcome, Sweep};
pub use lessons::{Lesson, UnknownLesson};
pub use log::{Log, LogError, Witness};
pub use measure::Figures;
pub use pcap::{DISSECTOR, Pcap};
#[doc(hidden)]
pub use report::Page;
#[doc(hidden)]
pub use scenario::{Knob, KnobValues};
pub use scenario::{Link, Model, Place, Scenario, ScenarioError, Section, Setting};
pub use story::{Mark, Moment, Story};
pub use synctest::{Mismatch, SyncReport, SyncTest};
pub use table::{Column, Table};
pub use trial::{Inputs, LabError, Trial};
