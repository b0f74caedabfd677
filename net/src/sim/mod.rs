//! A seeded network on a virtual clock, and whole matches played over it.
//!
//! Nothing here sleeps or reads a clock, and the same seed gives the same bytes.
//!
//! ```
//! use std::time::Duration;
//! use ticlock_net::Rules;
//! use ticlock_net::sim::{Conditions, Match, ToyGame};
//!
//! let mut rules = Rules::default();
//! rules.tic_limit = Some(100);
//! let link = Conditions::round_trip(Duration::from_millis(100)).with_loss(0.1);
//! let mut game = Match::gather(7, link, rules, 3, |_| ToyGame::new(7))?;
//! assert!(game.run_to_end(Duration::from_secs(60)));
//! assert_eq!(game.nodes[0].game.state(), game.nodes[2].game.state());
//! # Ok::<(), ticlock_net::OptionsError>(())
//! ```

mod harness;
mod network;
mod toy;

pub use harness::{Entry, Match, Node, Record};
pub use network::{Conditions, Delivery, Fate, Network, Transit};
pub use toy::{ToyCommand, ToyGame};
