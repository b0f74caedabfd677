//! The lab's claims, tested on the built-in IWAD.

mod browser;
mod common;
mod lessons;
mod logs;
mod measuring;
mod report;
mod scenarios;
mod served;
mod wireshark;
