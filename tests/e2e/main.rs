//! The real binary, end to end. Nothing here sends beyond loopback or its own network namespaces.

mod absences;
mod bad_input;
mod chocolate;
mod choosing_rules;
mod classic_flags;
mod demos;
mod desktop;
mod display;
mod internet;
mod judging;
mod lab;
mod lan;
mod limits;
mod manual;
mod matches;
mod mishaps;
mod nat;
mod ordinary_files;
mod reach;
mod room;
mod runs;
mod saves;
mod support;
mod theatre;
mod wads;
mod window;
