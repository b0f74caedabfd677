//! Experiments with the netcode: the real game and the real protocol, on a simulated network.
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
mod lessons;
pub mod log;
mod measure;
mod pcap;
mod report;
mod scenario;
mod story;
mod synctest;
mod trial;

pub use compare::{Comparison, Outcome, Sweep};
pub use lessons::{Lesson, UnknownLesson};
pub use log::{Log, LogError, Witness};
pub use measure::{Column, Figures, Table};
pub use pcap::{DISSECTOR, Pcap};
pub use scenario::{Link, Model, Place, Scenario, ScenarioError, Section, Setting};
pub use story::{Mark, Moment, Story};
pub use synctest::{Mismatch, SyncReport, SyncTest};
pub use trial::{Inputs, LabError, Trial};
